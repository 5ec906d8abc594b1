"""The language detector: using it, training it, and its file."""

import io
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any, Self

from spacy_indic_hmm import archive
from spacy_indic_hmm.archive import Arrays, from_folder, in_folder
from spacy_indic_hmm.detection.judge import Judge
from spacy_indic_hmm.detection.piece_scores import PieceScores
from spacy_indic_hmm.detection.result import Detection
from spacy_indic_hmm.detection.table import MOST_PROFILES, NAMES, Table
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.files import StrPath, atomic_write
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.text.languages import UNDETERMINED

BUNDLED = "detector"
"""The name of the bundled detector."""
BUNDLED_PATH = Path(__file__).parent.parent / "pretrained" / "detectors" / f"{BUNDLED}.hmm"
FORMAT = 1

_KIND = "language detector"

Languages = str | Iterable[str] | None


class LanguageDetector:
    """Finds the language of a text. Make one with `load` or `train`. Threads may share it."""

    def __init__(self, content: bytes, name: str = "The saved detector") -> None:
        """Open the file whose bytes are `content`. Error messages call it `name`.

        A script's table is unpacked when the script is first met.
        """
        self.content, self._read = content, partial(archive.read, content, name, _KIND, FORMAT)
        self.card, self.scripts = self._read(_card_and_scripts, lambda _: False)
        self._scores = PieceScores(self.table)
        self._judges: Memo[frozenset[str] | None, Judge] = Memo(partial(Judge, self._scores), 100)
        self._judge = self._judges[None]

    @classmethod
    def load(cls, name: StrPath = BUNDLED) -> "LanguageDetector":
        """Open the file `name`, or by default the bundled detector, of which there is one copy."""
        if name == BUNDLED:
            return bundled_detector()
        if not Path(name).is_file():
            raise IndicHmmError(f"There is no detector's file named {str(name)!r:.200}.")
        detector = cls(Path(name).read_bytes(), str(name))
        for script in detector.scripts:
            detector.table(script)  # A damaged file is refused now, and not in the middle of a job.
        return detector

    @classmethod
    def of(cls, tables: Mapping[str, Table], card: Mapping[str, Any]) -> Self:
        """Make a detector from `tables`, by script code, and its `card`."""
        arrays: Arrays = {}
        for script, table in tables.items():
            if len(table.profiles) > MOST_PROFILES:
                raise IndicHmmError(
                    f"A script can have {MOST_PROFILES} languages, but {script} has "
                    f"{len(table.profiles):,}. Check that the labels are languages."
                )
            arrays |= in_folder(script, table.to_arrays())
        meta = {"card": card, "profiles": {x: table.profiles for x, table in tables.items()}}
        archive.write(file := io.BytesIO(), _KIND, FORMAT, meta, arrays, 9)
        return cls(file.getvalue())

    @classmethod
    def train(
        cls,
        labelled: Iterable[tuple[str, str]],
        *,
        base: "LanguageDetector | StrPath | None" = None,
    ) -> Self:
        """Learn from `labelled`, pairs of a text and its language.

        With a `base`, such as "detector" for the bundled one, the result knows its languages too.
        """
        from spacy_indic_hmm.detection.training import tables_for  # Only training pays for it.

        old = base if base is None or isinstance(base, LanguageDetector) else cls.load(base)
        tables = {script: old.table(script) for script in old.scripts} if old else {}
        new, size = tables_for(labelled, tables)
        card: dict[str, Any] = {
            key: old.card[key] for key in ("licence", "corpora") if old and key in old.card
        }
        card |= {"base": old.card.get("name") or "an unnamed detector"} if old else {}
        return cls.of(new, card | {"trained_on": size})

    def save(self, path: StrPath) -> None:
        """Write the detector to the file `path`."""
        with atomic_write(path) as file:
            file.write(self.content)

    @property
    def languages(self) -> list[str]:
        """The languages that the detector can name."""
        return sorted({x for own in self.scripts.values() for x in own} - {NAMES, UNDETERMINED})

    def detect(self, text: str, languages: Languages = None) -> Detection:
        """Give the language of `text`, its script, and the probability that the language is right.

        `languages` are those that the text may be in. Text that is plainly in another gets "und".
        """
        if not isinstance(text, str):
            raise IndicHmmError(f"Expected a text, but got {text!r:.40}.")
        return (self._judge if languages is None else self.judge(languages)).detect(text.split())

    def judge(self, languages: Languages = None) -> Judge:
        """Give what detects the language of a list of tokens, among `languages` or else all."""
        return self._judges[self.checked(languages)]

    def checked(self, languages: Languages) -> frozenset[str] | None:
        """Give `languages` as a set, or raise an error that names one which the detector lacks."""
        if languages is None:
            return None
        wanted = frozenset([languages] if isinstance(languages, str) else languages)
        if wanted not in self._judges:
            for language in wanted or [""]:
                choose("A language", language, self.languages)
        return wanted

    def table(self, script: str) -> Table | None:
        """Unpack the table for the code `script`, if the detector has learned that script."""

        def build(meta: dict[str, Any], arrays: Arrays) -> Table:
            return Table.from_arrays(meta["profiles"][script], from_folder(script, arrays))

        return self._read(build, lambda x: x.startswith(script)) if script in self.scripts else None

    def __reduce__(self) -> tuple[Callable[..., "LanguageDetector"], tuple[Any, ...]]:
        is_bundled = self is bundled_detector()
        return (bundled_detector, ()) if is_bundled else (type(self), (self.content,))

    def __repr__(self) -> str:
        name = self.card.get("name", "trained")
        return f"<LanguageDetector {name}: {len(self.languages)} languages>"


@cache
def bundled_detector() -> LanguageDetector:
    return LanguageDetector(BUNDLED_PATH.read_bytes(), str(BUNDLED_PATH))


def is_detector(path: StrPath) -> bool:
    """Whether `path` is a detector's file, and not some other model's."""
    try:
        return Path(path).is_file() and bool(LanguageDetector(Path(path).read_bytes()))
    except archive.ModelFileError:
        return False


def _card_and_scripts(
    meta: dict[str, Any], _: Arrays
) -> tuple[dict[str, Any], dict[str, list[str]]]:
    """Give the card, and the languages of each script."""
    scripts = {script: [str(x[0]) for x in own] for script, own in meta["profiles"].items()}
    return dict(meta["card"]), scripts
