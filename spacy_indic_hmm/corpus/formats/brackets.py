"""Chunks in double brackets, a sentence a line: ((राम ने)), or ILCI's [[राम\\NNP ने\\PSP]]_NP."""

import re
from collections.abc import Iterable, Iterator, Sequence

from spacy_indic_hmm.corpus.chunks import Chunk, decode, encode
from spacy_indic_hmm.corpus.cleaning import Draft, check_length
from spacy_indic_hmm.corpus.formats.cells import unspaced
from spacy_indic_hmm.corpus.formats.inline import TokenSplitter, best_splitter, join_tags
from spacy_indic_hmm.corpus.formats.records import records
from spacy_indic_hmm.corpus.guessing.labels import share
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.errors import IndicHmmError

_CLOSER_OF = {"((": "))", "[[": "]]"}
# In a run of closing brackets, the last two close the chunk. A round bracket after a backslash is
# part of a word.
_PIECES = {
    "((": re.compile(
        r"(?P<open>\(\()|\)\)(?!\))[_/]?(?P<label>[^\s()]*)"
        r"|(?P<token>(?>(?:\\[\\()]|(?!\)\)(?!\)))\S)+))"
    ),
    "[[": re.compile(
        r"(?P<open>\[\[)|\]\](?!\])[_/\\]?(?P<label>[^\s\[\]]*)"
        r"|(?P<token>(?>(?:(?!\]\](?!\]))\S)+))"
    ),
}
_SPECIAL = re.compile(r"[\\()]")
_ESCAPED = re.compile(r"\\([\\()])")


def _opener(lines: Sequence[str]) -> str:
    return max(_CLOSER_OF, key=lambda opener: sum(line.count(opener) for line in lines))


def format_of(source: Source) -> str | None:
    """Give "brackets" if at least half of the first non-blank lines of `source` have a chunk."""
    lines, opener = [line for line in source.sample if line.strip()], _opener(source.sample)
    chunked = share(lambda line: opener in line and _CLOSER_OF[opener] in line, lines)
    return "brackets" if chunked >= 0.5 else None


def _parse(line: str, opener: str) -> tuple[list[str], list[Chunk]]:
    """Give the tokens of a line and its chunks."""
    tokens: list[str] = []
    chunks = []
    start = None
    for piece in _PIECES[opener].finditer(line):
        if token := piece["token"]:
            tokens.append(_ESCAPED.sub(r"\1", token) if opener == "((" else token)
        elif bool(piece["open"]) != (start is None):
            cause = "opens a chunk inside another" if piece["open"] else "closes no chunk"
            raise IndicHmmError(f"the bracket at column {piece.start() + 1} {cause}.")
        elif start is None:
            start = len(tokens)
        else:
            chunks += [Chunk(start, len(tokens), piece["label"])] if start < len(tokens) else []
            start = None
    if start is not None:
        raise IndicHmmError(f"a {opener} is never closed by {_CLOSER_OF[opener]}.")
    return tokens, chunks


def _splitter(texts: Iterable[str], opener: str) -> TokenSplitter | None:
    """Give the splitter for the tokens of `texts`, if they carry tags."""
    pieces = (piece for text in texts for piece in _PIECES[opener].finditer(text))
    tokens = [piece["token"] for piece in pieces if piece["token"]]
    found = best_splitter(dict.fromkeys("_/\\|", tokens)) if tokens else None
    # We write a word without a tag as word_.
    is_underscored = share(lambda token: "_" in token, tokens) > 0.8
    return found or (TokenSplitter("_", tokens) if is_underscored else None)


def _sentence(line: str, opener: str, splitter: TokenSplitter | None) -> Sentence:
    tokens, chunks = _parse(line, opener)
    sentence = splitter.sentence(tokens) if splitter else Sentence(tokens)
    sentence.chunks = list(encode(chunks, len(tokens)))
    return sentence


def from_brackets(line: str) -> Sentence:
    """Parse `line`, one sentence with its chunks in (( )) or [[ ]], with or without tags."""
    opener = _opener([line])
    return _sentence(line, opener, _splitter([line], opener))


def to_brackets(sentence: Sentence) -> str:
    """Give `sentence` as one line, with its chunks in (( )) and any tags as word_TAG."""
    has_tags = sentence.tags or sentence.upos
    plain = join_tags("_", sentence) if has_tags else unspaced(sentence.words)
    tokens = [_SPECIAL.sub(r"\\\g<0>", token) for token in plain]
    for start, end, label in decode(sentence.chunks or ()):
        tokens[start] = f"(({tokens[start]}"
        tokens[end - 1] += f"))_{unspaced([label])[0]}" if label else "))"
    return " ".join(tokens)


def read_brackets(source: Source) -> Iterator[Draft]:
    """Read the bracketed sentences of `source`, one per line or spreadsheet cell."""
    opener = _opener(source.sample)

    def has_chunks(text: str) -> bool:
        return opener in text

    splitter = _splitter((one.text for one in records(source.excerpt(), has_chunks)), opener)
    for line, name, text in records(source, has_chunks, "brackets"):
        check_length(len(text.split()), source, line)
        try:
            sentence = _sentence(text, opener, splitter)
        except IndicHmmError as error:
            raise source.error(line, str(error)) from None
        sentence.id = name
        yield sentence, [line] * len(sentence.words)


def write_brackets(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Give one bracketed line for each of `sentences`."""
    for sentence in sentences:
        yield to_brackets(sentence) + "\n"
