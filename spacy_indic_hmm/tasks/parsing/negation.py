"""The words that negate a predicate. UD gives them no relation of their own."""

from spacy_indic_hmm.corpus.tagsets.words import NEGATIONS, Words
from spacy_indic_hmm.text.contractions import CONTRACTED_NOT

_OTHERS = Words(
    "नाय नाहीत नव्हता नव्हती नव्हते نئیں نہی নাই নি নহে નથી નહીં નહિ ના ન નહોતો નહોતી નહોતું",
    "ਨਹੀਂ ਨਾ ਨੀ ନାହିଁ ନୁହେଁ ନାଇଁ ନ இல்லை இல்ல அல்ல లేవు వద్దు ಇಲ್ಲ ಅಲ್ಲ ಬೇಡ ഇല്ല അല്ല",
    "ni nh nahe nahii nhii mt illa illai ille ila alla ledu ledhu kadu kaadu nathi nei noy nay",
    "cannot neither nor none without",
    *CONTRACTED_NOT,
)


def is_negation(word: str) -> bool:
    """Whether `word` is a negation in one of our languages, in either script."""
    return word in NEGATIONS or word in _OTHERS
