"""`--nbest`: a copy of each sentence for each of its best tag sequences."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.texts import Item, sentences_of
from spacy_indic_hmm.errors import at_place
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.tagging.job import Job
from spacy_indic_hmm.tasks import Tagger

Alternatives = list[tuple[Sentence, float]]


def find(job: Job, model: Annotator, items: Sequence[Item]) -> list[Alternatives]:
    """Give, for each sentence of the batch `items`, its best taggings and their log probabilities.

    `job` says how many taggings to find. Each is a copy of the sentence, which the other tasks of
    `model` have labelled on the basis of that copy's tags.
    """
    found, keep, tagger = [], job.request.keep, model.need(Tagger)
    for sentence in sentences_of(items, job.input.rules):
        with at_place(sentence.place):
            model.annotate(batch := model.batch_of([sentence], keep))
            best = tagger.nbest(batch, job.request.nbest or 1)
        copies = [replace(sentence, tags=list(tags)) for tags, _ in best]
        model.label(copies, [*keep, tagger.layer])
        found.append([(copy, score) for copy, (_, score) in zip(copies, best, strict=True)])
    return found


def ranked(found: Iterable[Alternatives]) -> Iterator[Sentence]:
    """Flatten `found`, the results of `find`, adding each copy's rank and log probability.

    The rank is also appended to the sentence's id, as in 1-1, 1-2.
    """
    for number, alternatives in enumerate(found, 1):
        for rank, (sentence, score) in enumerate(alternatives, 1):
            sentence.id = f"{sentence.id or number}-{rank}"
            ranking = {"rank": rank, "log_probability": round(score, 4) or 0.0}
            sentence.notes = (sentence.notes or {}) | ranking
            yield sentence
