"""Read whatever holds sentences: bracketed trees, corpora, tokenised lines or raw text."""

import re
from collections.abc import Iterable, Iterator

from spacy_indic_hmm import corpus
from spacy_indic_hmm.corpus import Sentence, Source
from spacy_indic_hmm.corpus.reading import Paths
from spacy_indic_hmm.syntax.alignment.pharaoh import Links, read_pharaoh
from spacy_indic_hmm.syntax.brackets import read_brackets
from spacy_indic_hmm.syntax.trees import Phrase
from spacy_indic_hmm.text.sentences import stream_sentences

# Two brackets open, and the first word has its tag: (S (NP (DT the)
_TREE = re.compile(r"(?:\( ?+[^ ()]*+ ?+)+\([^ ()]++ [^ ()]++ ?\)")


def read_trees(
    paths: Paths, *, encoding: str | None = None, raw: bool = False
) -> list[Sentence | Phrase]:
    """Plain text is a sentence a line, with spaces between tokens, unless it is `raw`.

    A blank line between tokenised lines is a sentence without words, to keep two files in step.
    """
    sources = corpus.open_sources(paths, encoding=encoding)
    return [item for source in sources for item in _read(source, raw)]


def _read(source: Source, raw: bool) -> Iterable[Sentence | Phrase]:
    if not source.is_docbin:
        start = " ".join(line for line in source.sample if not line.startswith("# "))
        if _TREE.match(" ".join(start.split())):
            return read_brackets("\n".join(source.lines()), source.name)
    if (format := corpus.detect(source)) != corpus.TEXT:
        return corpus.read_source(source, format)
    if raw:
        return sentences_of_text(source.lines())
    lines = [line.split() for line in source.lines()]
    while lines and not lines[-1]:
        lines.pop()
    return map(Sentence, lines)


def read_links(path: str, sentences: int) -> list[Links]:
    """Read Pharaoh links, less any blank lines that follow the last of the `sentences`."""
    sources = corpus.open_sources(path)
    links = [line for source in sources for line in read_pharaoh(source.lines(), source.name)]
    return links if any(links[sentences:]) else links[:sentences]


def sentences_of_text(lines: Iterable[str]) -> Iterator[Sentence]:
    return (Sentence(words, spaces=spaces) for words, spaces in stream_sentences(lines))
