"""Read sentences from bracketed trees, corpora, tokenised lines or raw text."""

import re
from collections.abc import Iterable, Iterator

from spacy_indic_hmm import corpus
from spacy_indic_hmm.corpus import Inputs, Sentence, Source
from spacy_indic_hmm.corpus.texts import format_without_flags, read_items, sentences_of
from spacy_indic_hmm.errors import at_place
from spacy_indic_hmm.syntax.alignment.pharaoh import Links, read_pharaoh
from spacy_indic_hmm.syntax.brackets import numbered_trees
from spacy_indic_hmm.syntax.trees import MAX_WORDS, Phrase, as_sentence, check_length
from spacy_indic_hmm.text.sentences import stream_sentences

# A file of trees starts with two or more open brackets and a tagged word: (S (NP (DT the)
_TREE = re.compile(r"(?:\( ?+[^ ()]*+ ?+)+\([^ ()]++ [^ ()]++ ?\)")


def read_trees(
    paths: Inputs, *, encoding: str | None = None, raw: bool = False, job: str | None = None
) -> list[Sentence | Phrase]:
    """Read the files at `paths`: bracketed trees as `Phrase`, and anything else as `Sentence`.

    `encoding` is detected if it is None. Plain text must have one sentence on each line, with
    spaces between tokens. A blank line between such lines gives a sentence without words, so that
    two parallel files stay in step. With `raw`, plain text is instead split into sentences and
    tokenised here.

    If `job` is given, a sentence of more than `MAX_WORDS` words is refused, and `job` (such as
    "alignment") names the task in the error message.
    """
    trees = []
    for source in corpus.open_sources(paths, encoding=encoding):
        for place, tree in _read(source, raw):
            if job:
                with at_place(place):
                    check_length(as_sentence(tree).words, MAX_WORDS, job)
            trees.append(tree)
    return trees


def _read(source: Source, raw: bool) -> Iterable[tuple[str | None, Sentence | Phrase]]:
    if not source.is_docbin:
        start = " ".join(line for line in source.sample if not line.startswith("# "))
        if _TREE.match(" ".join(start.split())):
            trees = numbered_trees("\n".join(source.lines()), source.name)
            return ((f"{source.name}:{line}", tree) for line, tree in trees)
    format = format_without_flags(source)
    if raw or format != corpus.TEXT:
        sentences = sentences_of(read_items(source, format, with_places=True))
        return ((sentence.place, sentence) for sentence in sentences if sentence.words)
    lines = [line.split() for line in source.lines()]
    while lines and not lines[-1]:
        lines.pop()
    return ((f"{source.name}:{number}", Sentence(words)) for number, words in enumerate(lines, 1))


def read_links(path: str, sentences: int) -> list[Links]:
    """Read a set of word links for each line of the Pharaoh file at `path`.

    `sentences` is the expected number of lines. If all further lines are blank, they are dropped.
    """
    sources = corpus.open_sources(path)
    links = [line for source in sources for line in read_pharaoh(source.lines(), source.name)]
    return links if any(links[sentences:]) else links[:sentences]


def sentences_of_text(lines: Iterable[str]) -> Iterator[Sentence]:
    """Split the `lines` of a raw text into tokenised sentences."""
    return (Sentence(words, spaces=spaces) for words, spaces in stream_sentences(lines))
