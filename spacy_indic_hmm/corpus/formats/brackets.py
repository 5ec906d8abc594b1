"""Chunks in double brackets, a sentence a line: ((राम ने)) or ((राम_NNP ने_PSP))_NP."""

import re
from collections.abc import Iterable, Iterator, Sequence

from spacy_indic_hmm.corpus.chunks import Chunk, decode, encode
from spacy_indic_hmm.corpus.cleaning import Draft, check_length
from spacy_indic_hmm.corpus.formats.cells import unspaced
from spacy_indic_hmm.corpus.formats.inline import TokenSplitter, join_tags, tagged
from spacy_indic_hmm.corpus.label_kinds import share
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.errors import IndicHmmError

# The last two brackets of a run close the chunk. A backslash makes a bracket part of a word.
_PIECE = re.compile(
    r"(?P<open>\(\()|\)\)(?!\))[_/]?(?P<label>[^\s()]*)|(?P<token>(?:\\[\\()]|(?!\)\)(?!\)))\S)++)"
)
_SPECIAL = re.compile(r"[\\()]")
_ESCAPED = re.compile(r"\\([\\()])")


def parse_brackets(line: str) -> tuple[list[str], list[Chunk]]:
    """Give the tokens of a line and its chunks."""
    tokens: list[str] = []
    chunks = []
    start = None
    for piece in _PIECE.finditer(line):
        if piece["token"]:
            tokens.append(_ESCAPED.sub(r"\1", piece["token"]))
        elif bool(piece["open"]) != (start is None):
            cause = "opens a chunk inside another" if piece["open"] else "closes no chunk"
            raise IndicHmmError(f"the bracket at column {piece.start() + 1} {cause}.")
        elif start is None:
            start = len(tokens)
        else:
            chunks += [Chunk(start, len(tokens), piece["label"])] if start < len(tokens) else []
            start = None
    if start is not None:
        raise IndicHmmError("a (( is never closed by )).")
    return tokens, chunks


def _splitter(lines: Sequence[str]) -> TokenSplitter | None:
    """Give the splitter for the tokens of `lines`, if they carry tags."""
    tokens = [piece["token"] for line in lines for piece in _PIECE.finditer(line) if piece["token"]]
    for separator in "_/":
        if share(re.compile(f"{separator}[!-~]*$").search, [t[-60:] for t in tokens]) > 0.8:
            return TokenSplitter(separator, tokens)
    return None


def _sentence(line: str, splitter: TokenSplitter | None) -> Sentence:
    tokens, chunks = parse_brackets(line)
    sentence = tagged(list(map(splitter.split, tokens))) if splitter else Sentence(tokens)
    sentence.chunks = list(encode(chunks, len(tokens)))
    return sentence


def from_brackets(line: str) -> Sentence:
    return _sentence(line, _splitter([line]))


def to_brackets(sentence: Sentence) -> str:
    if sentence.tags or sentence.upos:
        plain: Iterable[str] = join_tags("_", sentence.words, sentence)
    else:
        plain = unspaced(sentence.words)
    tokens = [_SPECIAL.sub(r"\\\g<0>", token) for token in plain]
    for start, end, label in decode(sentence.chunks or ()):
        tokens[start] = f"(({tokens[start]}"
        tokens[end - 1] += f"))_{unspaced([label])[0]}" if label else "))"
    return " ".join(tokens)


def read_brackets(source: Source) -> Iterator[Draft]:
    splitter = _splitter(source.sample)
    for number, line in enumerate(source.lines(), 1):
        check_length(len(line.split()), source, number)
        try:
            sentence = _sentence(line, splitter)
        except IndicHmmError as error:
            raise source.error(number, str(error)) from None
        yield sentence, [number] * len(sentence.words)


def write_brackets(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        yield to_brackets(sentence) + "\n"
