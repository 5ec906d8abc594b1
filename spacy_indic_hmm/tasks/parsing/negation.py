"""The words that negate a predicate. UD gives them no relation of their own."""

from spacy_indic_hmm.corpus.tagsets.words import NEGATIONS, Words

_OTHERS = Words(
    "नाय नाहीत नव्हता नव्हती नव्हते نئیں نہی নাই নি নহে નથી નહીં નહિ ના ન નહોતો નહોતી નહોતું",
    "ਨਹੀਂ ਨਾ ਨੀ ନାହିଁ ନୁହେଁ ନାଇଁ ନ இல்லை இல்ல அல்ல లేవు వద్దు ಇಲ್ಲ ಅಲ್ಲ ಬೇಡ ഇല്ല അല്ല",
    "ni nh nahe nahii nhii mt illa illai ille ila alla ledu ledhu kadu kaadu nathi nei noy nay",
    "cannot neither nor none without",
)
_BEFORE_NT = "do does did is are was were has have had ca could wo would should must need ai"
_CONTRACTED = Words(*(f"{x}nt {x}n't {x}n’t" for x in ["", *_BEFORE_NT.split()]))


def is_negation(word: str) -> bool:
    """Whether `word` is a negation in one of our languages, in either script."""
    return word in NEGATIONS or word in _OTHERS or word in _CONTRACTED
