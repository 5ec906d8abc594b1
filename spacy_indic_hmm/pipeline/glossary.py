"""What our labels mean, for `spacy.explain`."""

from spacy.glossary import GLOSSARY

_IIIT = {
    "NST": "noun of place or time",
    "DEM": "demonstrative",
    "VM": "verb, main",
    "VAUX": "verb, auxiliary",
    "PSP": "postposition",
    "WQ": "question word",
    "QF": "quantifier",
    "QC": "numeral, cardinal",
    "QO": "numeral, ordinal",
    "CL": "classifier",
    "INTF": "intensifier",
    "INJ": "interjection",
    "NEG": "negation",
    "UT": "quotative",
    "RDP": "reduplication",
    "ECH": "echo word",
    "UNK": "unknown or foreign word",
    "XC": "word within a compound",
}
_IN_COMPOUNDS = {
    "NN": "noun",
    "NNP": "proper noun",
    "PRP": "pronoun",
    "JJ": "adjective",
    "RB": "adverb",
    "CC": "conjunction",
    **{tag: _IIIT[tag] for tag in ("NST", "VM", "QF", "QC", "INTF")},
}
_AS_IN_IIIT = (
    "N_NST",
    "V_VM",
    "V_VAUX",
    "CC_CCS_UT",
    "RP_CL",
    "RP_INJ",
    "RP_INTF",
    "RP_NEG",
    "RD_ECH",
)
_BIS = {
    "N_NN": "noun, common",
    "N_NNP": "noun, proper",
    "N_NNV": "noun, verbal",
    "PR_PRP": "pronoun, personal",
    "PR_PRF": "pronoun, reflexive",
    "PR_PRL": "pronoun, relative",
    "PR_PRC": "pronoun, reciprocal",
    "PR_PRI": "pronoun, indefinite",
    "PR_PRQ": "pronoun, interrogative",
    "DM_DMD": "demonstrative, deictic",
    "DM_DMR": "demonstrative, relative",
    "DM_DMI": "demonstrative, indefinite",
    "DM_DMQ": "demonstrative, interrogative",
    "V_VN": "verbal noun",
    "CC_CCD": "conjunction, coordinating",
    "CC_CCS": "conjunction, subordinating",
    "RP_RPD": "particle",
    "QT_QTF": _IIIT["QF"],
    "QT_QTC": _IIIT["QC"],
    "QT_QTO": _IIIT["QO"],
    "RD_PUNC": "punctuation",
    "RD_SYM": "symbol",
    "RD_RDF": "foreign word",
    "RD_UNK": "unknown word",
    **{tag: _IIIT[tag.rpartition("_")[2]] for tag in _AS_IN_IIIT},
}
_VERB_FORMS = {"VF": "finite", "VNF": "non-finite", "VINF": "infinitive", "VNG": "gerund"}
_ICON = {
    "RB_AMN": "adverb of manner",
    "RB_ALC": "adverb of place or time",
    "G_N": "noun",
    "G_V": "verb",
    "G_PRP": "pronoun",
    "G_J": "adjective",
    "G_R": "adverb",
    "G_PRT": "particle",
    "G_SYM": "quantifier or numeral",
    "G_X": "other word, or punctuation",
    "@": "mention",
    "U": "web or email address",
    "E": "emoticon",
    "~": "discourse marker, such as RT",
    "&": "numeral",
}
_CHUNKS = {
    "VG": "verb group",
    "VGF": "verb group, finite",
    "VGNF": "verb group, non-finite",
    "VGINF": "verb group, infinitive",
    "VGNN": "verb group, gerund",
    "JJP": "adjective phrase",
    "RBP": "adverb phrase",
    "CCP": "conjunction, as a chunk",
    "NEGP": "negation, apart from its verb",
    "FRAGP": "fragment of a chunk",
    "BLK": "punctuation or other words outside any phrase",
}
_WORD_LANGUAGES = {
    "univ": "of no language: a symbol, number or laughter",
    "ne": "a name, of no one language",
    "mixed": "a word with a suffix from another language",
    "und": "undetermined language",
}
_MEANINGS = {
    **_IIIT,
    **{f"{tag}C": f"{name}, within a compound" for tag, name in _IN_COMPOUNDS.items()},
    **_BIS,
    **{
        f"{verb}_{form}": f"{_BIS[verb]}, {name}"
        for verb in ("V_VM", "V_VAUX")
        for form, name in _VERB_FORMS.items()
    },
    **_ICON,
    **_CHUNKS,
    **_WORD_LANGUAGES,
}


def explain_labels() -> None:
    """Add our labels to spaCy's glossary.

    A label that spaCy already explains, such as NN, keeps spaCy's text, since other pipelines share
    the glossary.
    """
    GLOSSARY.update({label: text for label, text in _MEANINGS.items() if label not in GLOSSARY})
