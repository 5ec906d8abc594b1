"""Each tagset's tags, and what they are in Universal Dependencies v2."""

from typing import NamedTuple

from spacy_indic_hmm.corpus.tagsets import words as w

UPOS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)


class Choice(NamedTuple):
    """What one tag maps to: a label that may depend on the word.

    `by_word` pairs word classes with labels, and the first class that has the word wins. Any other
    word gets the `usual` label.
    """

    usual: str
    by_word: tuple[tuple[w.WordClass, str], ...] = ()
    by_context: str = ""
    """Other labels that treebanks give, which only context could choose. Separated by spaces."""

    def choose(self, word: str) -> str:
        """Give the label of the first class that has `word`, or else the usual label."""
        for words, label in self.by_word:
            if word in words:
                return label
        return self.usual

    def labels(self) -> frozenset[str]:
        by_word = (label for _, label in self.by_word)
        return frozenset([self.usual, *by_word, *self.by_context.split()])


Table = dict[str, Choice]


def choice(usual: str, *by_word: tuple[w.WordClass, str], also: str = "") -> Choice:
    """Make a `Choice` of the `usual` label and the (word class, label) pairs `by_word`.

    `also` lists, separated by spaces, other labels that only the context could choose.
    """
    return Choice(usual, by_word, also)


def table(rows: dict[str, str | Choice]) -> Table:
    """Make a table with one entry per tag.

    Each key of `rows` lists tags, separated by spaces. Its value is the label or `Choice` that
    those tags map to.
    """
    return {
        tag: Choice(value) if isinstance(value, str) else value
        for tags, value in rows.items()
        for tag in tags.split()
    }


_CONJUNCTION = choice("CCONJ", (w.SUBORDINATORS, "SCONJ"))
_VERB = choice("VERB", (w.COPULAS, "AUX"))
_AUXILIARY = choice("AUX", also="VERB")
_SIGN = choice("PUNCT", (w.ADDRESSES, "X"), (w.SYMBOLS, "SYM"))
_PLACE = choice("ADV", (w.PLACES_AFTER_NOUNS, "ADP"), also="NOUN")
_QUANTIFIER = choice("DET", also="ADJ ADV PRON")
_QUESTION = choice("PRON", (w.QUESTION_ADVERBS, "ADV"), (w.QUESTION_DETERMINERS, "DET"))
_DEMONSTRATIVE = choice("DET", also="PRON")
_PRONOUN = choice("PRON", also="DET ADV")
_POSTPOSITION = choice("ADP", also="PART SCONJ")
_ECHO = choice("NOUN", also="ADJ ADV NUM VERB PRON ADP X")
_PARTICLE = choice("PART", also="ADV ADP")
_RESIDUE = choice("X", (w.ADDRESSES, "X"), (w.SYMBOLS, "SYM"), (w.PUNCTUATION, "PUNCT"))
_ANYTHING = _RESIDUE._replace(by_context=" ".join(UPOS))

_BOTH_IIIT: dict[str, str | Choice] = {
    "NN NNC": "NOUN",
    "NNP NNPC": "PROPN",
    "PRP": _PRONOUN,
    "JJ": "ADJ",
    "RB INTF": "ADV",
    "VAUX": _AUXILIARY,
    "CC": _CONJUNCTION,
    "QF": _QUANTIFIER,
    "RP": _PARTICLE,
    "NEG": choice("PART", also="ADV AUX"),
    "SYM": _SIGN,
}
_IIIT = table(
    _BOTH_IIIT
    | {
        "NNZ": "NOUN",
        "XC": choice("NOUN", also="PROPN ADJ NUM ADV"),
        "NST NSTC": _PLACE,
        "PRPC": _PRONOUN,
        "DEM": _DEMONSTRATIVE,
        "VM VMC": _VERB,
        "JJC JJZ QO": "ADJ",
        "RBC INTFC": "ADV",
        "PSP": _POSTPOSITION,
        "CCC": _CONJUNCTION,
        "UT": "SCONJ",
        "WQ": _QUESTION,
        "QFC": _QUANTIFIER,
        "QC QCC": "NUM",
        "CL": "PART",
        "INJ": "INTJ",
        "RDP ECH": _ECHO,
        "UNK": _ANYTHING,
    }
)
_OLD_IIIT = table(
    _BOTH_IIIT
    | {
        "NVB": "NOUN",
        "JVB": "ADJ",
        "RBVB": "ADV",
        "NLOC": _PLACE,
        "VFM": _VERB,
        "VJJ VRB VNN": choice("VERB", also="AUX"),
        "PREP": _POSTPOSITION,
        "QW": _QUESTION,
        "QFNUM": "NUM",
        "UH": "INTJ",
        "PUNC": _SIGN,
    }
)
_BIS_AND_ICON: dict[str, str | Choice] = {
    "N_NN": "NOUN",
    "N_NNV": choice("NOUN", also="VERB PRON"),
    "N_NNP": "PROPN",
    "N_NST": _PLACE,
    "PR_PRP PR_PRF PR_PRL PR_PRC PR_PRI": _PRONOUN,
    "PR_PRQ": _QUESTION,
    "DM_DMD DM_DMR DM_DMI": _DEMONSTRATIVE,
    "DM_DMQ": choice("DET", (w.QUESTION_ADVERBS, "ADV"), also="PRON"),
    "V_VM": _VERB,
    "V_VAUX": _AUXILIARY,
    "JJ": "ADJ",
    "PSP": _POSTPOSITION,
    "CC": _CONJUNCTION,
    "RP_RPD": _PARTICLE,
    "RP_NEG": _BOTH_IIIT["NEG"],
    "RP_INJ": "INTJ",
    "RP_INTF": "ADV",
    "QT_QTF": _QUANTIFIER,
    "QT_QTC": "NUM",
    "QT_QTO": "ADJ",
    "RD_PUNC": _SIGN,
    "RD_SYM": choice("SYM", (w.SYMBOLS, "SYM"), (w.PUNCTUATION, "PUNCT")),
    "RD_RDF RD_UNK": _ANYTHING,
    "RD_ECH": _ECHO,
}
_BIS = table(
    _BIS_AND_ICON
    | {
        "V_VM_VF": _VERB,
        "V_VM_VNF V_VM_VINF V_VM_VNG V_VN": "VERB",
        "V_VAUX_VF V_VAUX_VNF V_VAUX_VINF V_VAUX_VNG": _AUXILIARY,
        "RB": "ADV",
        "CC_CCD": "CCONJ",
        "CC_CCS CC_CCS_UT": "SCONJ",
        "RP_CL": "PART",
    }
)
_ICON = table(
    _BIS_AND_ICON
    | {
        "RB_AMN RB_ALC G_R": choice("ADV", (w.ENGLISH_NEGATIONS, "PART")),
        "DT": _DEMONSTRATIVE,
        "$ &": choice("NUM", also="ADJ"),
        "@ # U": choice("X", also="PROPN SYM"),
        "E": "SYM",
        "~": _RESIDUE,
        "G_N": choice("NOUN", also="PROPN ADV ADP"),
        "G_V": _VERB,
        "G_PRP": _QUESTION,
        "G_J": "ADJ",
        "G_PRT": choice("PART", (w.INTENSIFIERS, "ADV"), also="INTJ ADP"),
        "G_SYM": choice("DET", (w.NUMERALS, "NUM"), (w.ORDINALS, "ADJ"), also="ADV PRON"),
        "G_X": _ANYTHING,
    }
)
_PENN = table(
    {
        "NN": choice("NOUN", (w.ENGLISH_INDEFINITES, "PRON"), (w.SYMBOLS, "SYM")),
        "NNS": "NOUN",
        "NNP NNPS": choice("PROPN", also="ADJ"),
        "PRP PRP$ WP WP$ EX": "PRON",
        "WDT": choice("PRON", also="DET"),
        "DT PDT": _DEMONSTRATIVE,
        "JJ JJR JJS AFX": "ADJ",
        "RB": choice("ADV", (w.ENGLISH_NEGATIONS, "PART")),
        "RBR RBS": "ADV",
        "WRB": choice("ADV", also="SCONJ"),
        # Bare and non-finite "have" and "do" are mostly main verbs; finite ones mostly are not.
        "VB VBG VBN": choice("VERB", (w.ENGLISH_BE, "AUX")),
        "VBD VBP VBZ": choice("VERB", (w.ENGLISH_AUXILIARIES, "AUX")),
        "MD": "AUX",
        "IN": choice("ADP", (w.ENGLISH_SUBORDINATORS, "SCONJ")),
        "TO": choice("PART", also="ADP"),
        "RP": choice("ADP", also="ADV PART"),
        "POS": "PART",
        "CC": "CCONJ",
        "CD LS": "NUM",
        "UH": "INTJ",
        "FW GW XX -NONE-": "X",
        "ADD": choice("X", also="PROPN"),
        "SYM $ #": "SYM",
        "NFP": _SIGN,
        ". , : `` '' \" ( ) -LRB- -RRB- HYPH": "PUNCT",
    }
)
_UPOS = {tag: Choice(tag) for tag in UPOS} | table(
    {"CONJ": _CONJUNCTION, "NST": _PLACE, "PRON_WH": _QUESTION, "PART_NEG": "PART"}
)
_UNIVERSAL = table(
    {
        "ADJ": "ADJ",
        "NUM": "NUM",
        "NOUN": choice("NOUN", also="PROPN"),
        "VERB": _VERB,
        "PRON": _PRONOUN,
        "DET": _DEMONSTRATIVE,
        "ADV": _PENN["RB"],
        "ADP": _PENN["IN"],
        "CONJ": _CONJUNCTION,
        "PRT": _PARTICLE,
        ".": _SIGN,
        "X": _RESIDUE._replace(by_context="INTJ"),
    }
)

TO_UPOS = {
    "iiit": _IIIT,
    "iiit-old": _OLD_IIIT,
    "bis": _BIS,
    "icon": _ICON,
    "penn": _PENN,
    "upos": _UPOS,
    "universal": _UNIVERSAL,
}
FOREIGN_TAGS = {"iiit": "UNK", "iiit-old": "UNK", "bis": "RD_RDF", "icon": "RD_RDF", "penn": "FW"}
"""Each tagset's equivalent of UD's X, for a foreign word. Tagsets not listed have X itself."""
PUNCTUATION_TAGS = {
    "iiit": "SYM",
    "iiit-old": "PUNC",
    "bis": "RD_PUNC",
    "icon": "RD_PUNC",
    "penn": ".",
    "universal": ".",
}
"""Each tagset's equivalent of UD's PUNCT."""
TAGSETS = tuple(TO_UPOS)
"""When a corpus's tags fit several tagsets equally well, the earliest is taken."""
