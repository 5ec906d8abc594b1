"""`--to phrases`: a row for each noun phrase and entity, ready for a pivot table."""

from collections.abc import Iterator, Sequence

from spacy_indic_hmm.corpus import Sentence, layer_of
from spacy_indic_hmm.corpus.bio import spans_of
from spacy_indic_hmm.corpus.chunks import OUTSIDE
from spacy_indic_hmm.corpus.sheets.cells import Cell
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.tagging.language_column import text_cells, text_headings
from spacy_indic_hmm.tagging.statements import Statements
from spacy_indic_hmm.tasks.chunks import phrases
from spacy_indic_hmm.text.kinds import is_markup

FORMAT = "phrases"
_HEADINGS = ("sentence", "position", "phrase", "label", "head", "upos", "lemma", "relation", "said")
_WITHOUT_CASE_ENDINGS = ("hi", "ur", "xx")
"""The model languages in which case is marked by a separate postposition, not by a suffix."""


def check(model: Annotator) -> None:
    """Refuse a `model` that predicts neither chunks nor entities."""
    if {"chunks", "entities"}.isdisjoint(model.writes):
        raise IndicHmmError(
            f"--to {FORMAT} needs the task chunker or ner, but has only: {', '.join(model)}."
        )


def headings(model: Annotator) -> list[str]:
    """Give the headings of the cells that `rows_of_text` gives for the labels of `model`."""
    return [*text_headings(model), *_HEADINGS]


def rows_of_text(
    sentences: Sequence[Sentence], model: Annotator, first: int = 1
) -> list[list[Cell]]:
    """Give the rows for the `sentences` of one record, which `model` has labelled.

    `first` is the number of the first sentence. A record without a phrase gets one row without a
    sentence's number, so that the record is not lost.
    """
    start, language = text_cells(model, sentences), str(model.card.get("language"))
    found = [
        [*start, number, *cells]
        for number, one in enumerate(sentences, first)
        for cells in rows(one, one.language or language)
    ]
    return found or [[*start, *[None] * len(_HEADINGS)]]


def has_phrase(row: Sequence[Cell]) -> bool:
    """Whether a `row` from `rows_of_text` is more than a stand-in for its record."""
    return row[-len(_HEADINGS)] is not None


def rows(sentence: Sentence, language: str) -> Iterator[list[Cell]]:
    """Give a row for each noun phrase and entity of `sentence`, in the order of the text.

    A row has the cells of `_HEADINGS` except the sentence number. `language` is the code of the
    sentence's language, or else of the model's.
    """
    words = sentence.words
    [tags], [lemmas], [entities] = (layer_of([sentence], x) for x in ("tags", "lemmas", "entities"))
    upos = sentence.upos or list(map(phrases.word_class, words, tags))
    nouns = phrases.noun_phrases(spans_of(sentence.chunks or []), words, upos, language)
    spans = [(*span, False) for span in nouns]
    spans += [(*span, True) for span in spans_of(sentence.entities or [])]
    tree = Statements(sentence, upos)
    for start, end, label, is_entity in sorted(spans, key=lambda span: (span[0], -span[1])):
        head = start + phrases.head(phrases.NOUN_PHRASE, upos[start:end])
        head = head if is_entity else tree.subject_before(head, start)
        if is_markup(words[head]):
            continue
        first = tree.compound_start(head, start)
        if is_entity or upos[head] == "PROPN" or entities[head] not in (None, OUTSIDE):
            lemma = _name(sentence, *((start, end) if is_entity else (first, head + 1)), language)
        else:
            lemma = lemmas[head] and " ".join([*words[first:head], lemmas[head] or ""])
        lemma = lemma.lower() if lemma and sentence.lemmas else None
        top = tree.top(head, start, end)
        own: list[Cell] = [start + 1, sentence.text(start, end), label, words[head], upos[head]]
        yield [*own, lemma, tree.relation(top), tree.said(top)]


def _name(sentence: Sentence, start: int, end: int, language: str) -> str | None:
    """Lemmatize an entity or a proper noun, by removing only its case ending.

    मुंबईत becomes मुंबई, but नई दिल्ली and Tata Motors stay as they are.
    """
    *others, last = sentence.words[start:end]
    if sentence.lemmas and language not in _WITHOUT_CASE_ENDINGS and not last.isascii():
        last = sentence.lemmas[end - 1] or last
    return " ".join([*others, last])
