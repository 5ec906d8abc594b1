"""What a text is about: a row for each noun phrase and entity, ready for a pivot table."""

from collections.abc import Iterator

from spacy_indic_hmm.corpus import Sentence, layer_of
from spacy_indic_hmm.corpus.bio import spans_of
from spacy_indic_hmm.corpus.sheets.cells import Cell
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.tasks.chunks import phrases

FORMAT = "phrases"
HEADINGS = ("sentence", "position", "phrase", "label", "head", "upos", "lemma")


def check(model: Model) -> None:
    if {"chunks", "entities"}.isdisjoint(model.writes):
        raise IndicHmmError(
            f"--to {FORMAT} needs the task chunker or ner, but here are only: {', '.join(model)}."
        )


def rows(sentence: Sentence, language: str) -> Iterator[list[Cell]]:
    """Give the cells under `HEADINGS` after the first, in the order of the text."""
    words, [tags] = sentence.words, layer_of([sentence], "tags")
    upos = sentence.upos or list(map(phrases.word_class, words, tags))
    nouns = phrases.noun_phrases(spans_of(sentence.chunks or []), words, upos, language)
    spans = [(*span, False) for span in nouns]
    spans += [(*span, True) for span in spans_of(sentence.entities or [])]
    for start, end, label, is_entity in sorted(spans, key=lambda span: (span[0], -span[1])):
        head = start + phrases.head(phrases.NOUN_PHRASE, upos[start:end])
        text = Sentence(words[start:end], spaces=sentence.spaces and sentence.spaces[start:end])
        # A name counts as a whole, and in any case.
        lemmas = (sentence.lemmas or [])[slice(start, end) if is_entity else slice(head, head + 1)]
        lemma = " ".join(filter(None, lemmas)).lower() or None
        yield [start + 1, text.text(), label, words[head], upos[head], lemma]
