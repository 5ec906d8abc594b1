"""What to read, what to ask of the model, and what to write."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from spacy_indic_hmm import corpus
from spacy_indic_hmm.corpus import Inputs, Source
from spacy_indic_hmm.tagging.request import Request
from spacy_indic_hmm.text.rules import DEFAULT_RULES, TextRules


@dataclass(frozen=True)
class Input:
    """How to read: each field is the flag of `indic-hmm tag` with that name."""

    format: str | None = None
    """Recognised from the content unless given."""
    columns: str | None = None
    encoding: str | None = None
    strict: bool = False
    sentence_end: str | None = None
    rules: TextRules = DEFAULT_RULES
    text_column: str | None = None
    sheet: str | None = None
    line_buffered: bool = False
    labels: str | None = None

    def open(self, paths: Inputs) -> Iterator[Source]:
        return corpus.open_sources(
            paths,
            columns=self.columns,
            encoding=self.encoding,
            strict=self.strict,
            sentence_end=self.sentence_end,
            labels=self.labels,
        )


@dataclass(frozen=True)
class Output:
    """How to write. A table has a row a word, or one for each input row (`wide`) or phrase."""

    format: str = "conllu"
    columns: str | None = None
    chunk_encoding: str = "bio"
    wide: bool = False
    phrases: bool = False

    def write(
        self, sentences: Iterable[corpus.Sentence], target: corpus.writing.Destination
    ) -> None:
        corpus.write(
            sentences,
            target,
            self.format,
            columns=self.columns,
            chunk_encoding=self.chunk_encoding,
            warn=False,
            check=False,
        )


@dataclass(frozen=True)
class Job:
    """All the settings of one run. It pickles, for other processes."""

    request: Request
    input: Input = Input()
    output: Output = Output()
