"""A lexicon from dictionaries and, through the eflomal aligner, from parallel text."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import regex

from spacy_indic_hmm.corpus import Inputs, Source, open_sources
from spacy_indic_hmm.corpus.problems import TITLE, UNUSED_CELL
from spacy_indic_hmm.errors import IndicHmmError, require
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.syntax.alignment.lexicon import PREFIX, Pair, Translations
from spacy_indic_hmm.syntax.alignment.pharaoh import Links, read_pharaoh
from spacy_indic_hmm.syntax.trees import MAX_WORDS
from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.tokens import tokenize

_WORDS_IN_AN_ENTRY = 3
_LATIN = regex.compile(r"\p{Latin}")


def learn_lexicon(dictionary: Sequence[Pair] = (), parallel: Sequence[Pair] = ()) -> Translations:
    """Learn a lexicon from `dictionary` entries and from `parallel` sentences.

    Both hold (English tokens, translated tokens) pairs. Only `parallel` needs eflomal, which
    samples without a seed, so the lexicon then differs slightly between runs.
    """
    lexicon = Translations()
    lexicon.add_entries(filter(_is_usable, dictionary))
    lexicon.add_entries(pair for pair in parallel if len(pair[0]) == 1 and _is_usable(pair))
    if any(map(_is_usable, parallel)):
        pairs = [pair for pair in (*dictionary, *parallel) if _is_usable(pair)]
        lexicon.add_links(pairs, _agreed_links(pairs))
    return lexicon


def _is_usable(pair: Pair) -> bool:
    return all(0 < len(words) <= MAX_WORDS for words in pair)


def _agreed_links(pairs: Sequence[Pair]) -> list[Links]:
    """Align in both directions, and keep the links that both directions find."""
    eflomal = require("eflomal", "Learning from sentence pairs")
    sides = [_numbered([pair[side] for pair in pairs]) for side in (0, 1)]
    with TemporaryDirectory() as folder:
        paths = Path(folder, "forward"), Path(folder, "reverse")
        # The lexicon pools many links, so it needs less sampling than eflomal does by default.
        eflomal.Aligner(n_samplers=1, rel_iterations=0.5).align(*sides, *map(str, paths))
        forward, reverse = (read_pharaoh(path.read_text().splitlines()) for path in paths)
    return [a & b for a, b in zip(forward, reverse, strict=True)]


def _numbered(sentences: Sequence[Sequence[str]]) -> list[str]:
    """Replace each word by an ID for its prefix, as eflomal would split a word that has a space."""
    prefixes: dict[str, str] = {}
    numbers = {
        word: prefixes.setdefault(fold(word)[:PREFIX], str(len(prefixes)))
        for word in {word for words in sentences for word in words}
    }
    return [" ".join(map(numbers.__getitem__, words)) for words in sentences]


def read_pairs(paths: Inputs, encoding: str | None = None) -> tuple[list[Pair], list[Pair]]:
    """Read the files at `paths`, whose lines have English, a tab and the translation.

    `encoding` is detected if it is None. Gives the dictionary entries and the sentence pairs, both
    tokenised. A file is a dictionary if nine lines in ten have at most three English words.
    """
    dictionary: list[Pair] = []
    parallel: list[Pair] = []
    for source in open_sources(paths, encoding=encoding):
        pairs = list(track(_pairs(source), f"Reading {source.name}", "pairs"))
        if not pairs:
            raise IndicHmmError(f"{source.name} has no line with both English and a translation")
        check_english_first(pairs, source.name)
        lengths = [len(english) for english, _ in pairs]
        usual = quantiles(lengths * 2, n=10, method="inclusive")[-1]
        (dictionary if usual <= _WORDS_IN_AN_ENTRY else parallel).extend(pairs)
    return dictionary, parallel


def _pairs(source: Source) -> Iterable[Pair]:
    for number, line in enumerate(source.lines(), 1):
        cells = line.split("\t")
        if len(cells) < 2 and line.strip() and not line.startswith("#"):
            raise source.error(number, "expected English, a tab, and its translation.")
        if len(filled := [cell for cell in cells if cell.strip()]) >= 2:
            yield tokenize(_unquoted(filled[0]))[0], tokenize(_unquoted(filled[1]))[0]
        elif filled:
            source.note(TITLE if line.startswith("#") else UNUSED_CELL, number)


def _unquoted(cell: str) -> str:
    """Remove the quotes that spreadsheets put around cells."""
    cell = cell.strip()
    return cell[1:-1].replace('""', '"') if cell[0] == cell[-1] == '"' else cell


def check_english_first(pairs: Sequence[Pair], name: str) -> None:
    """Refuse `pairs` if most of their English sides have no Latin letter, as when they are swapped.

    `name` identifies the file or argument in the error message.
    """
    latin = sum(bool(_LATIN.search("".join(english))) for english, _ in pairs)
    if latin < sum(bool(english) for english, _ in pairs) / 2:
        raise IndicHmmError(f"{name}: the English must come first, and its translation second")
