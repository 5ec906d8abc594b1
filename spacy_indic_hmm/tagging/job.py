"""What to read, what to ask of the model, and what to write."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from spacy_indic_hmm import corpus
from spacy_indic_hmm.corpus import Inputs, Source
from spacy_indic_hmm.tagging.request import Request
from spacy_indic_hmm.text.rules import DEFAULT_RULES, TextRules


@dataclass(frozen=True)
class Input:
    """How to read the input. The fields hold flags of `indic-hmm tag`, mostly under their names."""

    format: str | None = None
    """The value of --from. If None, the format is recognised from the content."""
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
        """Give a `Source` for each file in `paths`: files, folders or "-" for standard input."""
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
    """How to write the output.

    A table has a row for each word. With `wide` it has a row for each input row instead, and with
    `phrases` a row for each noun phrase and entity.
    """

    format: str = "conllu"
    columns: str | None = None
    chunk_encoding: str = "bio"
    wide: bool = False
    phrases: bool = False

    def write(
        self, sentences: Iterable[corpus.Sentence], target: corpus.writing.Destination
    ) -> None:
        """Write the labelled `sentences` to `target`, a path or an open binary file."""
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
    """All the settings of one run. A job can be pickled, to send it to other processes."""

    request: Request
    input: Input = Input()
    output: Output = Output()
