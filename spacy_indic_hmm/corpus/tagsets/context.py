"""UD tags that depend on a word's neighbours, as in UD's Hindi treebank.

"पहले" is a postposition in "खाने से पहले", but an adverb in "पहले मैं आया". "कम" is a determiner in
"कम पानी", but an adjective in "पानी कम है".
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

from spacy_indic_hmm.corpus.labels import Labels
from spacy_indic_hmm.corpus.tagsets import words as w
from spacy_indic_hmm.corpus.tagsets.upos import standard_name, to_upos
from spacy_indic_hmm.text.folding import fold


class Role(IntEnum):
    """The class of a neighbouring word, for the rules below. Saved models hold these numbers."""

    OTHER = 0
    GOVERNOR = 1
    """A genitive or ablative. A noun of place that follows one is a postposition."""
    TIME = 2
    NOMINAL = 3
    """A noun, or a word that modifies one."""
    VERBAL = 4


_PLACE_TAGS = ("NST", "NSTC", "NLOC", "N_NST")
_QUANTIFIER_TAGS = ("QF", "QFC", "QT_QTF")
_GOVERNING_ENDINGS = tuple(
    fold("के की से रे री अपने अपनी ke ki se re ri apne apni کے کی سے رے ری اپنے اپنی").split()
)
_ACCUSATIVES = w.Words("उसे इसे जिसे किसे use ise jise kise اسے جسے کسے")
_TIMES = w.Words(
    "दिन दिनों साल सालों वर्ष वर्षों बरस महीना महीने महीनों माह हफ्ता हफ्ते हफ्तों बरसों सप्ताह घंटा घंटे",
    "घंटों मिनट सेकंड समय देर अरसे दशक दशकों सदियों दोपहर",
    "din dino saal sal mahine mahina hafte hafta ghante ghanta minute samay time der",
    "دن سال برس ماہ مہینے ہفتے ہفتہ برسوں منٹ گھنٹے دیر روز عرصہ",
)
_GRADABLE = w.Words("कम अधिक ज्यादा ज़्यादा दोगुना दुगुना सर्वाधिक kam zyada jyada adhik کم زیادہ")


def role_of(word: str, upos: str | None) -> Role:
    """Give the role that `word` has as a neighbour.

    `upos` is the UD tag that the word and its own tag suggest, without context.
    """
    if upos in ("ADP", "PRON"):
        is_governor = fold(word).endswith(_GOVERNING_ENDINGS) or word in ("k", "K")
        return Role.GOVERNOR if is_governor and word not in _ACCUSATIVES else Role.OTHER
    if upos in ("NOUN", "PROPN", "ADJ", "NUM", "DET"):
        return Role.TIME if word in _TIMES else Role.NOMINAL
    return Role.VERBAL if upos in ("VERB", "AUX") or word in w.NEGATIONS else Role.OTHER


@lru_cache(maxsize=4096)
def needs_context(tag: str | None, tagset: str) -> bool:
    """Say whether the UD tag for `tag`, a tag of `tagset`, may depend on the neighbouring words."""
    return standard_name(tag or "", tagset) in (*_PLACE_TAGS, *_QUANTIFIER_TAGS)


def in_context(word: str, tag: str | None, tagset: str, before: Role, after: Role) -> str | None:
    """Give the UD tag of `word`, which has `tag` in `tagset`, or None if that tag is unknown.

    `before` and `after` are the roles of the previous and the next word, from `role_of`.
    """
    name = standard_name(tag or "", tagset)
    if name in _PLACE_TAGS:
        is_measured = before == Role.TIME and word in w.PLACES_AFTER_NOUNS
        return "ADP" if is_measured or before == Role.GOVERNOR else "ADV"
    if name in _QUANTIFIER_TAGS and word in _GRADABLE and after in (Role.VERBAL, Role.OTHER):
        return "ADJ"
    return to_upos(word, tag, tagset)


def sentence_upos(words: Sequence[str], tags: Sequence[str | None], tagset: str) -> Labels:
    """Give the UD tags of a sentence's `words`, taking each word's neighbours into account.

    `tags` has one tag of `tagset` per word. A missing or unknown tag gives None.
    """
    upos = [to_upos(word, tag, tagset) for word, tag in zip(words, tags, strict=True)]
    places = [place for place, tag in enumerate(tags) if needs_context(tag, tagset)]
    roles = [Role.OTHER, *map(role_of, words, upos), Role.OTHER] if places else []
    for place in places:
        upos[place] = in_context(words[place], tags[place], tagset, roles[place], roles[place + 2])
    return upos
