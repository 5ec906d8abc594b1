"""Each sentence several times over, once with each of its best tag sequences."""

from collections.abc import Iterable, Iterator, Sequence

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.texts import Item, sentences_of
from spacy_indic_hmm.errors import at_place
from spacy_indic_hmm.text.rules import TextRules
from spacy_indic_hmm.workflows.tagging.labelling import Labelling

Alternatives = list[tuple[Sentence, float]]


def find(rules: TextRules, labelling: Labelling, batch: Sequence[Item]) -> list[Alternatives]:
    found = []
    for sentence in sentences_of(batch, rules):
        with at_place(sentence.place):
            found.append(labelling.alternatives(sentence))
    return found


def ranked(found: Iterable[Alternatives]) -> Iterator[Sentence]:
    for number, alternatives in enumerate(found, 1):
        for rank, (sentence, score) in enumerate(alternatives, 1):
            sentence.id = f"{sentence.id or number}-{rank}"
            ranking = {"rank": rank, "log_probability": round(score, 4) or 0.0}
            sentence.notes = (sentence.notes or {}) | ranking
            yield sentence
