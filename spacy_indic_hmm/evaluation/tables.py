"""Rows of results, as Markdown tables that also read well in a terminal."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

Figure = str | float | int | None
Figures = Mapping[str, Figure]


def percent(share: float) -> float:
    """Turn a `share` from 0 to 1 into a percentage with two decimals."""
    return round(100 * share, 2)


def markdown(rows: Sequence[Figures]) -> str:
    """Give `rows` as a Markdown table, with a column for each key.

    Numbers are right-aligned, and the floats in a column all have the same number of decimals.
    """
    names = dict.fromkeys(name for row in rows for name in row)
    columns = [_column(name, [row.get(name) for row in rows]) for name in names]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in zip(*columns, strict=True))


def _column(name: str, values: Sequence[Figure]) -> list[str]:
    numeric = not any(isinstance(value, str) for value in values)
    decimals = max((_decimals(value) for value in values if isinstance(value, float)), default=0)
    heading, *cells = [_show(value, decimals) for value in (name, *values)]
    width = max(3, *map(len, (heading, *cells)))
    pad = str.rjust if numeric else str.ljust
    rule = pad(":" * numeric, width, "-")
    return [pad(heading, width), rule, *(pad(cell, width) for cell in cells)]


def _decimals(number: float) -> int:
    return len(f"{Decimal(str(number)):f}".partition(".")[2])


def _show(value: Figure, decimals: int) -> str:
    if isinstance(value, str):
        return "".join(c if c.isprintable() else " " for c in value).replace("|", r"\|")
    if isinstance(value, float):
        return f"{value:.{decimals}f}"
    return "" if value is None else f"{value:,}"
