"""Direct maps between neighbouring tagsets. A tag that a map leaves out keeps its name."""

from spacy_indic_hmm.corpus.tagsets import words as w
from spacy_indic_hmm.corpus.tagsets.tables import choice, table

_OLD_TO_IIIT = table(
    {
        "NVB": "NN",
        "JVB": "JJ",
        "JJ": choice("JJ", (w.ORDINALS, "QO")),
        "RBVB": "RB",
        "RB": choice("RB", (w.PRONOMINAL_ADVERBS, "PRP"), (w.PLACES, "NST")),
        "NLOC": choice("NST", (w.PRONOMINAL_ADVERBS, "PRP")),
        "VFM VJJ VRB VNN": "VM",
        "PREP": choice("PSP", (w.PLACES, "NST")),
        "QW": "WQ",
        "QFNUM": choice("QC", (w.ORDINALS, "QO")),
        "UH": "INJ",
        "PUNC": "SYM",
    }
)
_IIIT_TO_OLD = table(
    {
        "NNZ RDP ECH UNK": "NN",
        "XC": "NNC",
        "NST NSTC": choice("NLOC", (w.PLACES_AFTER_NOUNS, "PREP")),
        "DEM PRPC": "PRP",
        "VM VMC": "VFM",
        "JJC JJZ QO": "JJ",
        "RBC": "RB",
        "INTFC": "INTF",
        "PSP": "PREP",
        "CCC UT": "CC",
        "WQ": "QW",
        "QFC": "QF",
        "QC QCC": "QFNUM",
        "CL": "RP",
        "INJ": "UH",
        "SYM": choice("PUNC", (w.SYMBOLS, "SYM")),
    }
)

_PRONOUN = choice(
    "PR_PRP", (w.QUESTION_WORDS, "PR_PRQ"), (w.RELATIVES, "PR_PRL"), (w.REFLEXIVES, "PR_PRF")
)
_CONJUNCTION = choice("CC_CCD", (w.SUBORDINATORS, "CC_CCS"))
_RESIDUE = choice(
    "RD_UNK", (w.ADDRESSES, "RD_UNK"), (w.SYMBOLS, "RD_SYM"), (w.PUNCTUATION, "RD_PUNC")
)
_IIIT_TO_BIS = table(
    {
        "NN NNC NNZ XC": "N_NN",
        "NNP NNPC": "N_NNP",
        "NST NSTC": "N_NST",
        "PRP PRPC": _PRONOUN,
        "WQ": "PR_PRQ",
        "DEM": choice("DM_DMD", (w.RELATIVES, "DM_DMR"), (w.QUESTION_WORDS, "DM_DMQ")),
        "VM VMC": "V_VM",
        "VAUX": "V_VAUX",
        "JJC JJZ": "JJ",
        "RBC": "RB",
        "CC CCC": _CONJUNCTION,
        "UT": "CC_CCS_UT",
        "RP": "RP_RPD",
        "CL": "RP_CL",
        "INJ": "RP_INJ",
        "INTF INTFC": "RP_INTF",
        "NEG": "RP_NEG",
        "QF QFC": "QT_QTF",
        "QC QCC": "QT_QTC",
        "QO": "QT_QTO",
        "SYM": choice("RD_PUNC", (w.SYMBOLS, "RD_SYM")),
        "RDP ECH": "RD_ECH",
        "UNK": "RD_UNK",
    }
)

_MAIN_VERBS = "V_VM V_VM_VF V_VM_VNF V_VM_VINF V_VM_VNG V_VN"
_AUXILIARIES = "V_VAUX V_VAUX_VF V_VAUX_VNF V_VAUX_VINF V_VAUX_VNG"
_BIS_TO_IIIT = table(
    {
        "N_NN N_NNV": "NN",
        "N_NNP": "NNP",
        "N_NST": "NST",
        "PR_PRP PR_PRF PR_PRL PR_PRC PR_PRI": "PRP",
        "PR_PRQ DM_DMQ": "WQ",
        "DM_DMD DM_DMR DM_DMI": "DEM",
        _MAIN_VERBS: "VM",
        _AUXILIARIES: "VAUX",
        "CC_CCD CC_CCS": "CC",
        "CC_CCS_UT": "UT",
        "RP_RPD": "RP",
        "RP_CL": "CL",
        "RP_INJ": "INJ",
        "RP_INTF": "INTF",
        "RP_NEG": "NEG",
        "QT_QTF": "QF",
        "QT_QTC": "QC",
        "QT_QTO": "QO",
        "RD_PUNC RD_SYM": "SYM",
        "RD_RDF RD_UNK": "UNK",
        "RD_ECH": "ECH",
    }
)
_SOCIAL = (
    (w.Kinds("mention"), "@"),
    (w.Kinds("hashtag"), "#"),
    (w.Kinds("url", "email"), "U"),
    (w.Kinds("emoji"), "E"),
)
_BIS_TO_ICON = table(
    {
        _MAIN_VERBS: "V_VM",
        _AUXILIARIES: "V_VAUX",
        "RB": choice("RB_AMN", (w.PRONOMINAL_ADVERBS, "RB_ALC")),
        "CC_CCD CC_CCS CC_CCS_UT": "CC",
        "RP_CL": "RP_RPD",
        "DM_DMD": choice("DM_DMD", (w.Words("a an the"), "DT")),
        "QT_QTC": choice("QT_QTC", (w.NUMERALS, "$")),
        **{tag: choice(tag, *_SOCIAL) for tag in ("N_NN", "N_NNP", "RD_SYM", "RD_UNK", "RD_RDF")},
    }
)

_DETERMINER = choice(
    "DM_DMD", (w.QUANTIFIERS, "QT_QTF"), (w.QUESTION_WORDS, "DM_DMQ"), (w.RELATIVES, "DM_DMR")
)
_ICON_TO_BIS = table(
    {
        "RB_AMN RB_ALC G_R": "RB",
        "CC": _CONJUNCTION,
        "DT": _DETERMINER,
        "$ &": "QT_QTC",
        "@ # U": "RD_UNK",
        "E": "RD_SYM",
        "~ G_X": _RESIDUE,
        "G_N": "N_NN",
        "G_V": "V_VM",
        "G_PRP": _PRONOUN,
        "G_J": "JJ",
        "G_PRT": choice("RP_RPD", (w.NEGATIONS, "RP_NEG"), (w.INTENSIFIERS, "RP_INTF")),
        "G_SYM": choice("QT_QTF", (w.NUMERALS, "QT_QTC"), (w.ORDINALS, "QT_QTO")),
    }
)

_UPOS_TO_BIS = table(
    {
        "NOUN": "N_NN",
        "PROPN": "N_NNP",
        "PRON": _PRONOUN,
        "DET": _DETERMINER,
        "VERB": "V_VM",
        "AUX": "V_VAUX",
        "ADJ": choice("JJ", (w.ORDINALS, "QT_QTO")),
        "ADV": choice(
            "RB", (w.INTENSIFIERS, "RP_INTF"), (w.PLACES, "N_NST"), (w.QUESTION_WORDS, "PR_PRQ")
        ),
        "ADP": choice("PSP", (w.PLACES, "N_NST")),
        "CCONJ": "CC_CCD",
        "SCONJ": "CC_CCS",
        "PART": choice("RP_RPD", (w.NEGATIONS, "RP_NEG")),
        "INTJ": "RP_INJ",
        "NUM": "QT_QTC",
        "PUNCT": "RD_PUNC",
        "SYM": "RD_SYM",
        "X": _RESIDUE,
    }
)
_UPOS_TO_PENN = table(
    {
        "NOUN": "NN",
        "PROPN": "NNP",
        "PRON": choice("PRP", (w.QUESTION_WORDS, "WP")),
        "DET": "DT",
        "VERB AUX": "VB",
        "ADJ": "JJ",
        "ADV": choice("RB", (w.QUESTION_WORDS, "WRB")),
        "ADP SCONJ": "IN",
        "CCONJ": "CC",
        "PART": choice("RP", (w.NEGATIONS, "RB"), (w.Words("to"), "TO"), (w.Words("'s '"), "POS")),
        "INTJ": "UH",
        "NUM": "CD",
        "PUNCT": choice(":", (w.Words(". ? ! । ॥"), "."), (w.Words(","), ",")),
        "X": "FW",
    }
)
_UPOS_TO_UNIVERSAL = table(
    {
        "PROPN": "NOUN",
        "AUX": "VERB",
        "CCONJ SCONJ": "CONJ",
        "PART": "PRT",
        "PUNCT": ".",
        "INTJ SYM": "X",
    }
)

LINKS = {
    ("iiit-old", "iiit"): _OLD_TO_IIIT,
    ("iiit", "iiit-old"): _IIIT_TO_OLD,
    ("iiit", "bis"): _IIIT_TO_BIS,
    ("bis", "iiit"): _BIS_TO_IIIT,
    ("bis", "icon"): _BIS_TO_ICON,
    ("icon", "bis"): _ICON_TO_BIS,
    ("upos", "bis"): _UPOS_TO_BIS,
    ("upos", "penn"): _UPOS_TO_PENN,
    ("upos", "universal"): _UPOS_TO_UNIVERSAL,
}
