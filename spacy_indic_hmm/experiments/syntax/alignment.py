"""Alignment error rate on the gold links of the 2005 workshop on parallel texts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from spacy_indic_hmm.evaluation.tables import Figures
from spacy_indic_hmm.experiments.config import Config
from spacy_indic_hmm.experiments.syntax.parts import ParallelText, by_part
from spacy_indic_hmm.experiments.syntax.scores import f1
from spacy_indic_hmm.syntax.alignment.aligner import align
from spacy_indic_hmm.syntax.alignment.learning import learn_lexicon, read_pairs
from spacy_indic_hmm.syntax.alignment.lexicon import Pair, Translations
from spacy_indic_hmm.syntax.alignment.pharaoh import Links

_SENTENCE = re.compile(r"<s snum=(\d+)>(.*?)</s>")


class _WorkshopFiles(ParallelText):
    links: str


def alignment(config: Config, corpora: Path) -> list[Figures]:
    """Give a row of alignment error rates for the diagonal baseline and for each lexicon.

    `config` names the test files and the text to learn from, relative to the folder `corpora`.
    """
    files = _WorkshopFiles.of(config)
    pairs, gold = read_workshop(
        corpora / files.english, corpora / files.hindi, corpora / files.links
    )
    dictionary, parallel = read_pairs([corpora / path for path in files.learn_from])
    lexicons = {
        "sound and neighbours only": Translations(),
        "with the dictionaries": learn_lexicon(dictionary),
        "with the sentence pairs too": learn_lexicon(dictionary, [*parallel, *pairs]),
    }
    systems = {"diagonal": [_diagonal(*pair) for pair in pairs]}
    for name, lexicon in lexicons.items():
        systems[name] = [align(*pair, lexicon) for pair in pairs]
    return [_row(name, gold, found, files.tuned_on) for name, found in systems.items()]


def _row(system: str, gold: Sequence[Links], found: Sequence[Links], tuned: int) -> Figures:
    def error_rate(part: list[int]) -> float:
        return round(1 - f1([gold[i] for i in part], [found[i] for i in part]) / 100, 3)

    return by_part(system, error_rate, range(len(gold)), tuned)


def _diagonal(english: Sequence[str], hindi: Sequence[str]) -> Links:
    return {(int((j + 0.5) * len(english) / len(hindi)), j) for j in range(len(hindi))}


def read_workshop(english: Path, hindi: Path, links: Path) -> tuple[list[Pair], list[Links]]:
    """Read the workshop's files, and give the sentence pairs and their gold links, counted from 0.

    In the files `english` and `hindi`, sentences are marked <s snum=N>. Each line of the file
    `links` has N and two word positions, counted from 1.
    """
    ours, theirs = (dict(_SENTENCE.findall(path.read_text("utf-8"))) for path in (english, hindi))
    gold = defaultdict(set)
    for number, i, j in map(str.split, links.read_text("utf-8").splitlines()):
        gold[number].add((int(i) - 1, int(j) - 1))
    return [(ours[n].split(), theirs[n].split()) for n in ours], [gold[n] for n in ours]
