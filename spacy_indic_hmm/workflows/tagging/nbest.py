"""Each sentence several times over, once with each of its best tag sequences."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import IO

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.workflows.tagging import notes
from spacy_indic_hmm.workflows.tagging.inputs import Batch, sentences_of
from spacy_indic_hmm.workflows.tagging.job import Output
from spacy_indic_hmm.workflows.tagging.labelling import Labelling

Alternatives = list[tuple[Sentence, float]]

_OUTDATED_COMMENT = re.compile(r"#\s*(?:sent_id|rank|log_probability)\s*=")


def find(labelling: Labelling, batch: Batch) -> list[Alternatives]:
    return [labelling.alternatives(sentence) for sentence in sentences_of(batch)]


def write(found: Iterable[Alternatives], form: Output, file: IO[bytes]) -> None:
    ranked = _ranked(found)
    if form.format not in notes.FORMATS:
        form.write((sentence for sentence, _, _ in ranked), file)
        return
    for sentence, rank, score in ranked:
        more = {"rank": rank, "log_probability": round(score, 4) or 0.0}
        file.write(notes.with_notes(sentence, more, form))


def _ranked(found: Iterable[Alternatives]) -> Iterator[tuple[Sentence, int, float]]:
    for number, alternatives in enumerate(found, 1):
        for rank, (sentence, score) in enumerate(alternatives, 1):
            sentence.id = f"{sentence.id or number}-{rank}"
            if extras := sentence.extras:
                kept = [line for line in extras.comments if not _OUTDATED_COMMENT.match(line)]
                sentence.extras = replace(extras, comments=[*kept, f"# sent_id = {sentence.id}"])
            yield sentence, rank, score
