"""Entities for a recipe: from other corpora's labels, from UD tags, and from word lists."""

from collections.abc import Iterator, Mapping
from random import Random

from spacy_indic_hmm.corpus import Labels, chunks
from spacy_indic_hmm.corpus.chunks import OUTSIDE, Chunk
from spacy_indic_hmm.corpus.tagsets.words import Words
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.recipes.synthetic.languages import LANGUAGES
from spacy_indic_hmm.recipes.synthetic.scripts import transliterated
from spacy_indic_hmm.recipes.synthetic.switching import detached
from spacy_indic_hmm.recipes.synthetic.word_lists import WordLists, labelled_as
from spacy_indic_hmm.recipes.tokens import Token, choices
from spacy_indic_hmm.text.folding import fold

KINDS = ("PER", "LOC", "ORG")
_KIND_OF_SLOT = {"{person}": "PER", "{place}": "LOC", "{brand}": "ORG"}
_ANY = frozenset(f"{mark}-{kind}" for mark in "BI" for kind in KINDS)
_SWAPPED = 0.5
_LONGEST_NAME = 3
_TITLES = Words("mr mrs dr shri sri pm cm . श्री श्री. श्रीमती डॉ डॉ. मा मा. सौ सौ. प्रा प्रा. ना. आ.")
_MAY_JOIN_A_NAME = frozenset({"NOUN", "ADJ", "NUM", "X"})
# Treebanks and taggers call these proper nouns, though they name no person, place or organisation.
_OTHER_NAMES = Words(
    """
    january february march april may june july august september october november december jan feb
    apr aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday
    english hindi urdu indian indians hindu hindus muslim muslims islam god christmas diwali holi
    eid gst bhai sir ji pm cm mla mp evm evms atm ca ips ias fir nrc caa cab emi otp sim wifi sms tv
    ac dj lpg upi kyc bhagwan allah ishwar khuda bollywood ipl odi t20 test aadhar aadhaar navratri
    ramzan govt sarkar hinduism sikh sikhs dalit pakistani pakistanis paki chinese american british
    kashmiri
    """
)


def renamed(labels: Labels, names: Mapping[str, str]) -> Labels:
    """Rename the entities in the BIO `labels` by the mapping `names`, and drop the other entities.

    If `names` is empty, all the labels stay as they are.
    """
    if not names:
        return labels
    kept = [(start, end, names[x]) for start, end, x in chunks.decode(labels) if x in names]
    return [old and new for old, new in zip(labels, chunks.encode(kept, len(labels)), strict=True)]


def from_tags(example: list[Token], _: Random) -> list[Token]:
    """Derive the entity labels of `example` from its UD tags.

    A proper noun is an entity of unknown kind, and a slot such as {person} is one of known kind. A
    word that may belong to a neighbouring entity, or has no tag, is left unlabelled. Any other word
    is outside all entities.
    """
    padded = [Token(""), *example, Token("")]
    triples = zip(padded, example, padded[2:], strict=False)
    return [
        token._replace(entity=_by_tag(before, token, after)) for before, token, after in triples
    ]


def _by_tag(before: Token, token: Token, after: Token) -> Gold:
    if token.word in _KIND_OF_SLOT:
        return f"B-{_KIND_OF_SLOT[token.word]}"
    if _is_name(token):
        return _ANY
    neighbours = [_is_name(x) and x.word not in _KIND_OF_SLOT for x in (before, after)]
    may_join = any(neighbours) and not choices(token.upos).isdisjoint(_MAY_JOIN_A_NAME)
    return None if may_join or all(neighbours) or not token.upos else OUTSIDE


def _is_name(token: Token) -> bool:
    return token.upos == "PROPN" and token.word not in _OTHER_NAMES


def doubt_outside(example: list[Token], _: Random) -> list[Token]:
    """Remove the O (outside any entity) labels of `example`.

    A teacher may then find the entities that the corpus overlooked.
    """
    return [token._replace(entity=None) if token.entity == OUTSIDE else token for token in example]


class Gazetteer:
    """Known entities for text in `language`: the entries of slots PER, LOC and ORG in `lists`."""

    def __init__(self, lists: WordLists, language: str) -> None:
        self._lists, self._language = lists, language
        self._kinds = {name: kind for kind in KINDS for name in lists.spellings(kind)}

    def swap(self, example: list[Token], random: Random) -> list[Token]:
        """Replace entities of `example`, picked with `random`, with listed entities.

        A replacement has the kind, the script and the case ending of the entity that it replaces.
        """
        tokens, words = list(example), [fold(token.word) for token in example]
        for start, end, kind in reversed(_entities(example)):
            end -= end > start + 1 and _is_honoured(Chunk(start, end - 1, kind), words)
            first, last = example[start], example[end - 1]
            name = self._lists.name(kind, random, is_native=not first.word.isascii())
            if name and random.random() < _SWAPPED:
                spelt = [transliterated(x, self._language) for x in name.split()]
                tokens[start:end] = labelled_as(first, " ".join(spelt) + self._ending(last))
        return tokens

    def _ending(self, token: Token) -> str:
        if self._language not in LANGUAGES:
            return ""
        _, *ending = detached(token._replace(upos="PROPN"), LANGUAGES[self._language])
        return "".join(one.word for one in ending)

    def mend(self, example: list[Token], _: Random) -> list[Token]:
        """Correct a teacher's entities in `example` by the UD tags and the lists.

        An entity without a proper noun is dropped, and listed entities are added. A person's name
        loses a title before it, and takes in a "ji" after it.
        """
        words = [fold(token.word) for token in example]
        kept = [x for x in _entities(example) if any(map(_is_name, example[x.start : x.end]))]
        kept = [_without_titles(span, words) for span in kept]
        for span in self._listed(example, words):
            if not any(
                x.start <= span.start and span.end <= x.end and x[:2] != span[:2] for x in kept
            ):
                kept = [x for x in kept if x.end <= span.start or span.end <= x.start] + [span]
        taken = {span.start for span in kept}
        kept = [
            x._replace(end=x.end + (x.end not in taken and _is_honoured(x, words))) for x in kept
        ]
        pairs = zip(example, chunks.encode(kept, len(example)), strict=True)
        return [token._replace(entity=label) for token, label in pairs]

    def _listed(self, example: list[Token], words: list[str]) -> Iterator[Chunk]:
        """Find listed entities. Each needs a proper noun, as many names are also common words."""
        for size in range(_LONGEST_NAME, 0, -1):
            for start in range(len(words) - size + 1):
                name = " ".join(words[start : start + size])
                bare = name.removesuffix(self._ending(example[start + size - 1]))
                kind = self._kinds.get(name) or self._kinds.get(bare)
                if kind and any(map(_is_name, example[start : start + size])):
                    yield Chunk(start, start + size, kind)


def _without_titles(span: Chunk, words: list[str]) -> Chunk:
    while span.label == "PER" and span.end - span.start > 1 and words[span.start] in _TITLES:
        span = span._replace(start=span.start + 1)
    return span


def _is_honoured(span: Chunk, words: list[str]) -> bool:
    """Say whether the honorific "ji" follows a person: Modi ji is one entity, as Modiji is."""
    return span.label == "PER" and words[span.end : span.end + 1] in (["ji"], ["jee"], ["जी"])


def _entities(example: list[Token]) -> list[Chunk]:
    return chunks.decode([x if isinstance(x := token.entity, str) else None for token in example])
