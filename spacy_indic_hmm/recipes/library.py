"""The parts of corpora that a recipe names, read once and cleaned."""

import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from spacy_indic_hmm import corpus
from spacy_indic_hmm.corpus import CorpusWarning, Sentence
from spacy_indic_hmm.corpus.sheets.delimited import split_rows
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.recipes import cleaning, conventions
from spacy_indic_hmm.recipes.recipe import Recipe
from spacy_indic_hmm.recipes.tokens import Example
from spacy_indic_hmm.text.sentences import split_sentences
from spacy_indic_hmm.text.tokens import tokenize


class Library:
    """`examples(part)` reads a part of a `recipe`'s corpora, which lie under `folder`."""

    def __init__(self, recipe: Recipe, folder: Path) -> None:
        self._recipe, self._folder = recipe, folder
        self.examples = cache(self._examples)
        self.borrowed = {id(other): Library(other, folder) for other in recipe.borrowed}
        for part in recipe.parts:
            for path in self._paths(part):
                if not path.exists():
                    raise IndicHmmError(
                        f"The recipe {recipe.name} needs {path} ({recipe.corpus_of(part).name}). "
                        "Put it there, or name another folder of corpora."
                    )

    def _paths(self, part: str) -> list[Path]:
        names, own = self._recipe.files_of(part), self._recipe.folder
        return [(own if name.startswith("./") else self._folder) / name for name in names]

    def _examples(self, part: str) -> list[Example]:
        source = self._recipe.corpus_of(part)
        clean = cleaning.Standardiser(source, self._recipe.tagset)
        with warnings.catch_warnings():
            # The flaws of public corpora are known, and not for whoever rebuilds to mend.
            warnings.simplefilter("ignore", CorpusWarning)
            sentences = (s for path in self._paths(part) for s in _READERS[source.reader](path))
            return [clean(sentence) for sentence in sentences if sentence.words]


def _lines(path: Path) -> Iterator[str]:
    for source in corpus.open_sources(path):
        yield from source.lines()


def _text(path: Path) -> Iterator[Sentence]:
    """A sentence or a message on each line."""
    return (Sentence(tokenize(line)[0]) for line in _lines(path))


def _sentences(paragraphs: Iterable[str]) -> Iterator[Sentence]:
    return (Sentence(words) for text in paragraphs for words, _ in split_sentences(text))


def _prose(path: Path) -> Iterator[Sentence]:
    """A paragraph on each line."""
    return _sentences(_lines(path))


def _words(path: Path) -> Iterator[Sentence]:
    """A corpus, without its labels."""
    return (Sentence(sentence.words) for sentence in corpus.read(path))


def _parallel(path: Path) -> Iterator[Sentence]:
    """A sentence, a tab and its translation."""
    return _sentences(side for line in _lines(path) for side in line.split("\t"))


def _translations(path: Path) -> Iterator[Sentence]:
    """Only the second side of parallel text."""
    return _sentences(line.rpartition("\t")[2] for line in _lines(path))


def _spellings(path: Path) -> Iterator[Sentence]:
    """A word and a roman spelling in either order, then perhaps the number of its writers."""
    for line in _lines(path):
        cells = re.split("[\t,]", line)
        times = int(cells[2]) if len(cells) > 2 and cells[2].isdecimal() else 1
        if len(cells) > 1:
            yield from [Sentence(sorted(cells[:2], key=str.isascii))] * times


def _names(path: Path) -> Iterator[Sentence]:
    """A word or phrase in roman letters, then perhaps its native spelling: TSV or CSV."""
    for source in corpus.open_sources(path):
        delimiter = max("\t,;", key="".join(source.sample).count)
        for line, cells, _ in split_rows(source.lines(), delimiter):
            entry = [cell.strip() for cell in cells[:2] if cell.strip()]
            if entry and entry[0].isascii():  # People do not type the accents of "Lakmé".
                yield Sentence(entry)
            elif entry and not re.search("[A-Za-z]", entry[0]):
                raise source.error(line, 'expected roman letters first. Or set reader = "text".')


def _cmtet(path: Path) -> Iterator[Sentence]:
    """A line of words after a sentiment marker, then a line of their languages."""
    words: list[str] = []
    for line in _lines(path):
        cells = line.split()
        if cells and re.fullmatch("[A-Z]{3}:", cells[0]):
            words = cells[1:]
        elif cells and len(cells) == len(words):
            yield Sentence(words, langs=list(cells))


def _brown(path: Path) -> Iterator[Sentence]:
    """The Brown corpus, zipped as NLTK gives it out."""
    with zipfile.ZipFile(path) as archive:
        names = sorted(name for name in archive.namelist() if re.search(r"/c[a-r]\d\d$", name))
        for line in (line for name in names for line in archive.read(name).splitlines()):
            pairs = [cell.rpartition("/") for cell in line.decode().split()]
            words = [word.replace("``", '"').replace("''", '"') for word, _, _ in pairs]
            upos = [conventions.brown_upos(word, tag) for word, _, tag in pairs]
            yield Sentence(words, upos=upos)


_READERS: dict[str, Callable[[Path], Iterator[Sentence]]] = {
    "corpus": corpus.read,
    "text": _text,
    "prose": _prose,
    "words": _words,
    "parallel": _parallel,
    "translations": _translations,
    "brown": _brown,
    "cmtet": _cmtet,
    "spellings": _spellings,
    "names": _names,
}
