"""Convert other schemes' tags to Universal Dependencies v2, and their chunks to the models'."""

from collections.abc import Sequence

from spacy_indic_hmm.corpus import Labels, Sentence, chunks
from spacy_indic_hmm.corpus.tagsets import possible_upos, to_upos
from spacy_indic_hmm.corpus.tagsets import words as w
from spacy_indic_hmm.corpus.tagsets.context import sentence_upos
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.recipes.tokens import one_of

_NOMINALS = ("NN", "NNC", "NNP", "NNPC", "JJ", "JJC", "QC", "QO")
_INDEFINITES = w.Words("कोई किसी")
_QUANTIFYING_PRONOUNS = w.Words("कुछ सब सभी")
_ADVERBIAL_PRONOUNS = w.Words("यहाँ वहाँ इधर उधर जिधर ऐसे वैसे तभी फिर")
_FOCUS_ADVERBS = w.Words("सिर्फ केवल बस करीब लगभग महज तकरीबन")

# Schemes that predate UD v2, or are coarser than it, use one tag for any of these.
_WIDER = {
    "CONJ": "CCONJ SCONJ",
    "PRON_WH": "PRON ADV DET",
    "V_VM": "VERB AUX",
    "V_VAUX": "VERB AUX",
    "CC": "CCONJ SCONJ",
    "PSP": "ADP PART SCONJ",
    "IN": "ADP SCONJ",
    "TO": "ADP PART",
}
_ENGLISH_PHRASES = {"NP": "NP", "VP": "VGF", "ADJP": "JJP", "ADVP": "RBP", "SBAR": "CCP"}


def loose_upos(word: str, tag: str | None, tagset: str) -> Gold:
    """Give every UD tag that `word` may have, or None if its `tag` does not tell.

    `tagset` names the scheme of `tag`, which may correspond only partly to UD.
    """
    usual = to_upos(word, tag, tagset)
    if usual == "X" and word not in w.ADDRESSES:
        return None
    if tag == "ADV" and word in w.NEGATIONS:
        return one_of(["ADV", "PART"])
    if tag == "VERB" and (word in w.COPULAS or word in w.ENGLISH_AUXILIARIES):
        return one_of(["VERB", "AUX"])
    if tag in _WIDER:
        return one_of(_WIDER[tag].split())
    return usual if tagset == "upos" else _within_reason(usual, possible_upos(tag, tagset))


def _within_reason(usual: str | None, possible: frozenset[str]) -> Gold:
    return usual if usual in ("PUNCT", "SYM", "X", "NUM", "PROPN") else one_of(possible)


def hindi_upos(sentence: Sentence, tags: Labels) -> list[Gold]:
    """Convert the IIIT `tags` of a Hindi `sentence` to UD tags.

    A word gets a choice of tags where only the syntax or the meaning could decide.
    """
    upos: list[Gold] = []
    mapped = sentence_upos(sentence.words, tags, "iiit")
    for word, tag, usual, after in zip(
        sentence.words, tags, mapped, [*tags[1:], None], strict=True
    ):
        found = _hindi_upos(word, tag, usual, after)
        upos.append(_be(sentence, len(upos)) if (tag, found) == ("VM", "AUX") else found)
    return upos


def _hindi_upos(word: str, tag: str | None, usual: str | None, after: str | None) -> Gold:
    modifies = after in _NOMINALS
    if tag == "PRP" and (word in w.PRONOMINAL_ADVERBS or word in _ADVERBIAL_PRONOUNS):
        return "ADV"
    if tag == "PRP" and modifies and word in _INDEFINITES:
        return one_of(["DET", "PRON"])
    if tag == "QF" and not modifies and usual != "ADJ":
        return "PRON" if word in _QUANTIFYING_PRONOUNS else one_of(["ADJ", "ADV", "DET"])
    if tag == "RP" and word in _FOCUS_ADVERBS:
        return one_of(["ADV", "PART"])
    if tag in ("RDP", "ECH", "UNK"):
        return None
    return usual


def _be(sentence: Sentence, place: int) -> Gold:
    """Tag a form of "be": AUX if it has a complement (k1s), or else VERB, for "exist"."""
    if not (sentence.heads and sentence.deprels):
        return one_of(["AUX", "VERB"])
    arcs = zip(sentence.heads, sentence.deprels, strict=True)
    return "AUX" if sentence.deprels[place] == "cop" or (place + 1, "k1s") in arcs else "VERB"


def english_chunks(labels: Labels, tags: Sequence[str | None]) -> Labels:
    """Rename CoNLL-2000's chunk `labels` as in the Hindi treebank.

    A word in any other kind of chunk, or in none, becomes a chunk by itself: CCP if its Penn tag in
    `tags` is CC, and otherwise BLK.
    """
    renamed: Labels = []
    for label, tag in zip(labels, tags, strict=True):
        mark, phrase = chunks.split_label(label)
        if phrase in _ENGLISH_PHRASES:
            renamed.append(f"{mark}-{_ENGLISH_PHRASES[phrase]}")
        else:
            renamed.append("B-CCP" if tag == "CC" else "B-BLK")
    return renamed
