"""Line charts of results, such as learning curves, with a panel for each table."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from spacy_indic_hmm.errors import IndicHmmError, require
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.experiments.config import Config
from spacy_indic_hmm.experiments.runner import ResultTable
from spacy_indic_hmm.files import atomic_write
from spacy_indic_hmm.toml_files import TomlTable

_MARKERS = "os^Dv"
_STYLE = {"svg.fonttype": "none", "svg.hashsalt": "chart", "text.parse_math": False}


class _Columns(TomlTable):
    x: str
    y: str
    lines: str


class Chart:
    """Draws the columns that a `config`'s [chart] names, to the SVG or PNG file `path`."""

    def __init__(self, config: Config, path: str) -> None:
        """Check the settings now, so that a mistake is found before the experiment runs."""
        self._path, self._format = path, Path(path).suffix.lower()
        choose("The chart's suffix", self._format, (".svg", ".png"))
        if "chart" not in config:
            raise IndicHmmError("To draw a chart, the config needs a [chart] with x, y and lines.")
        self._x, self._y, self._lines = dict(_Columns.of(config["chart"])).values()
        self._matplotlib = require("matplotlib", "Drawing a chart")

    def draw(self, tables: Sequence[ResultTable]) -> None:
        """Draw a panel for each of `tables`, the experiment's results, and save the file."""
        figures = require("matplotlib.figure", "Drawing a chart")
        with self._matplotlib.rc_context(_STYLE), atomic_write(self._path) as file:
            figure = figures.Figure((4.8 * len(tables), 3.8), layout="constrained")
            (panels,) = figure.subplots(1, len(tables), sharey=True, squeeze=False)
            for panel, table in zip(panels, tables, strict=True):
                self._draw_panel(panel, table)
            panels[0].set_ylabel(self._y)
            figure.savefig(file, format=self._format[1:], dpi=150, metadata={"Date": None})

    def _draw_panel(self, panel: Any, table: ResultTable) -> None:
        for name in (self._x, self._y, self._lines):
            choose("A column of the chart", name, table.rows[0])
        for number, line in enumerate(dict.fromkeys(row[self._lines] for row in table.rows)):
            rows = [row for row in table.rows if row[self._lines] == line]
            points = ([row[name] for row in rows] for name in (self._x, self._y))
            panel.plot(*points, marker=_MARKERS[number % len(_MARKERS)], label=str(line))
        panel.set(title=table.title, xlabel=self._x)
        panel.grid(alpha=0.3)
        panel.legend(loc="lower right")
