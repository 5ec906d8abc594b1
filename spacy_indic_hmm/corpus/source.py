"""One input stream, read once as lines of text, whose first lines can be inspected beforehand."""

import codecs
import gzip
import zlib
from collections.abc import Iterator, Mapping
from functools import cached_property
from io import BufferedReader, BytesIO
from itertools import chain
from typing import Any, Self

import webencodings

from spacy_indic_hmm.corpus.problems import MAX_LINE_CHARACTERS, CorpusError, Flaw, Flaws
from spacy_indic_hmm.corpus.sheets import workbooks
from spacy_indic_hmm.errors import IndicHmmError

_BLOCK = 1 << 16
_SAMPLE_LINES = 1000
_SAMPLE_CHARACTERS = 200_000
_EDGE = 2500
_MOST_HELD = 8_000_000
_GZIP = b"\x1f\x8b"
_ZLIB = b"\x78\x9c"
_BOM = "\ufeff"


class Source:
    """A corpus or plain text, read from the binary `stream`, which may be gzipped.

    A workbook is read as CSV. `name` is what messages call the input, and its suffix marks CSV or
    TSV. `encoding` is the text encoding, UTF-8 by default. `columns`, `sentence_end` and `labels`
    are the user's options, described at the attributes below. `flaws` counts what readers mend or
    skip, and may be shared by several sources.
    """

    def __init__(
        self,
        name: str,
        stream: BufferedReader,
        *,
        encoding: str | None = None,
        columns: list[str] | None = None,
        sentence_end: str | None = None,
        labels: Mapping[str, str] | None = None,
        flaws: Flaws | None = None,
    ) -> None:
        self.name = name
        self.columns = columns
        """The roles of a table's columns, if the user gave them."""
        self.sentence_end = sentence_end
        """The word that ends each sentence of a table, if the user gave one."""
        self.labels = labels
        """New labels by old label, if the user asked to rename any."""
        self.is_corpus = False
        """Whether the input is read for its labels, rather than to be tagged.

        JSON that is to be tagged keeps its other keys.
        """
        self.flaws = flaws or Flaws()
        self._stream = stream
        self._encoding = _lookup(encoding or "utf-8")
        self._seen: list[str] = []
        self._is_all_seen = False
        self._rest = chain.from_iterable(self._split())

    @classmethod
    def of_text(cls, name: str, text: str, **options: Any) -> Self:
        """Make a source called `name` that reads the string `text`. `options` go to `Source`."""
        return cls(name, BufferedReader(BytesIO(text.encode())), **options)

    def excerpt(self) -> "Source":
        """Give the sample as a separate source, for a trial reading whose flaws do not count."""
        excerpt = Source.of_text(self.name, "\n".join(self.sample), columns=self.columns)
        excerpt.is_sheet = self.is_sheet
        return excerpt

    def error(self, line: int, cause: str) -> CorpusError:
        """Make, but do not raise, an error with the file's name, the `line` and the `cause`."""
        return CorpusError(f"{self.name}:{line}: {cause}")

    def note(self, flaw: Flaw, line: int) -> None:
        """Count one occurrence of `flaw`, found at the line numbered `line`."""
        self.flaws.note(flaw, f"{self.name}:{line}")

    @property
    def is_docbin(self) -> bool:
        return self._opened[0].startswith(_ZLIB)

    @property
    def is_workbook(self) -> bool:
        return workbooks.is_workbook(self._opened[0], self.name)

    @cached_property
    def is_sheet(self) -> bool:
        """Whether the input is a workbook, or has a name that ends in .csv or .tsv."""
        return self.is_workbook or self.name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))

    @cached_property
    def sample(self) -> list[str]:
        """The first lines, with the middle of long ones cut out. `lines` still gives them whole."""
        sample = []
        size = held = 0
        for line in self._rest:
            self._seen.append(line)
            sample.append(line if len(line) <= 2 * _EDGE else line[:_EDGE] + line[-_EDGE:])
            size += len(sample[-1])
            held += len(line)
            if len(sample) >= _SAMPLE_LINES or size >= _SAMPLE_CHARACTERS or held > _MOST_HELD:
                return sample
        self._is_all_seen = True
        return sample

    @property
    def is_empty(self) -> bool:
        """Whether the input has nothing but whitespace."""
        return not any(map(str.strip, self.sample)) and self._is_all_seen

    def first_line(self) -> str:
        """Give the first line that is not blank, in full even if `sample` shortens it."""
        return next((line for line in self._seen if line.strip()), "") if self.sample else ""

    def lines(self) -> Iterator[str]:
        """Give every line, without its ending, as soon as it arrives."""
        return chain(self._seen, self._rest)

    def blocks(self) -> Iterator[bytes]:
        """Give the bytes in blocks, after any gzip is unpacked. Use either this or `lines`."""
        first, rest = self._opened
        return chain([first], rest)

    @cached_property
    def _opened(self) -> tuple[bytes, Iterator[bytes]]:
        blocks = self._unpack()
        return next(blocks, b""), blocks

    def _unpack(self) -> Iterator[bytes]:
        stream = self._stream
        read = stream.read1
        if stream.peek(2).startswith(_GZIP):
            read = gzip.GzipFile(fileobj=stream).read1
        try:
            while block := read(_BLOCK):
                yield block
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise CorpusError(f"{self.name}: the gzip data is damaged: {error}") from None

    def _split(self) -> Iterator[list[str]]:
        """Give the finished lines of each block."""
        number, size = 1, 0
        unfinished: list[str] = []
        try:
            for text in _one_line_ending(self._decode()):
                self._refuse_binary(text, number)
                *lines, tail = text.split("\n")
                if size + len(lines[0] if lines else tail) > MAX_LINE_CHARACTERS:
                    cause = f"the line is over the limit of {MAX_LINE_CHARACTERS:,} characters."
                    raise self.error(number, f"{cause} Break it into shorter lines.")
                if lines:
                    lines[0] = "".join([*unfinished, lines[0]])
                    unfinished, size = [], 0
                    number += len(lines)
                    # Files that were joined with cat have a byte-order mark at each seam.
                    yield [line.lstrip(_BOM) for line in lines]
                unfinished.append(tail)
                size += len(tail)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                number += error.object.count(b"\n", 0, error.start)
            cause = f"the text is not valid {getattr(error, 'encoding', self._encoding.name)}."
            raise self.error(number, f"{cause} Name its encoding with --encoding.") from None
        if size:
            yield ["".join(unfinished).lstrip(_BOM)]

    def _decode(self) -> Iterator[str]:
        if self.is_workbook:
            yield from workbooks.as_csv(workbooks.read_workbook(self.blocks(), self.name))
        else:
            yield from webencodings.iter_decode(self.blocks(), self._encoding, errors="strict")[0]

    def _refuse_binary(self, text: str, number: int) -> None:
        if "\0" in text:
            raise self.error(
                number + text.count("\n", 0, text.index("\0")),
                "a NUL character: this is not text, or it needs --encoding (utf-16-le, perhaps).",
            )


def _lookup(encoding: str) -> webencodings.Encoding:
    try:
        "a".encode(encoding)  # Also refuses codecs that are not for text.
    except (LookupError, UnicodeError):
        raise IndicHmmError(f"Unknown encoding {encoding!r}. Try utf-8 or cp1252.") from None
    return webencodings.Encoding(encoding, codecs.lookup(encoding))


def _one_line_ending(texts: Iterator[str]) -> Iterator[str]:
    """Turn CR, CRLF and the CRCRLF of Python's csv module on Windows into LF."""
    held = ""
    for text in texts:
        text = held + text
        held = "\r\r" if text.endswith("\r\r") else "\r" if text.endswith("\r") else ""
        text = text.removesuffix(held)
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        yield text
    yield "\n" * len(held)
