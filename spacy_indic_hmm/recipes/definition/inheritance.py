"""Merge a recipe's TOML file with the files that it extends, and expand its shorthands.

A file that is extended is a base, and a file that extends it is an heir.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from spacy_indic_hmm.errors import IndicHmmError, at_place
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.toml_files import read_toml

Table = dict[Any, Any]

_BLOCKS = ("data", "test")
"""The keys that hold several tables: in a list, or by name so that an heir can amend a table."""


def full_table(path: Path) -> Table:
    """Give all the settings of the recipe at `path`, as if that one file held them.

    The paths of other files in the result start from the current folder.
    """
    table = _inherited(path, ())
    if isinstance(language := table.get("mixes", table.get("language")), str):
        table = _replaced(table, "{lang}", language)
    tasks = {"tasks": table.pop("default_tasks")} if "default_tasks" in table else {}
    with at_place(str(path)):
        if "data" in table:
            table["data"] = [tasks | block for block in _in_order(table["data"], "data")]
        tests = _in_order(table.get("test", {}), "test")
    return table | {"test": [one for test in tests for one in _by_split(test)]}


def _inherited(path: Path, heirs: Sequence[Path]) -> Table:
    """Merge the file at `path` over its bases. `heirs` are the files that led to this one."""
    if path.resolve() in heirs:
        raise IndicHmmError(f"{path} extends itself.")
    own, table = read_toml(path), Table()
    names = own.pop("extends", [])
    for name in names if isinstance(names, list) else [names]:
        if not isinstance(name, str) or not (path.parent / name).is_file():
            raise IndicHmmError(f"{path} extends {name!r:.60}, but there is no such file there.")
        table = _merged(table, _inherited(path.parent / name, [*heirs, path.resolve()]))
    for key in filter(own.__contains__, _BLOCKS):
        own[key] = _by_name(own[key], key, path)
    return _merged(table, _with_full_paths(own, path.parent))


def _merged(base: Table, own: Table) -> Table:
    """Tables are merged key by key. Any other value, a list too, replaces the base's."""
    shared = (key for key in own if isinstance(own[key], dict) and isinstance(base.get(key), dict))
    return base | own | {key: _merged(base[key], own[key]) for key in shared}


def _by_name(blocks: object, key: str, path: Path) -> Table:
    """Give `blocks` as a dict. Unnamed tables get unique keys, so they are added after a base's."""
    if isinstance(blocks, list):
        blocks = {(path.resolve(), number): block for number, block in enumerate(blocks)}
    if not isinstance(blocks, dict) or not all(isinstance(x, dict) for x in blocks.values()):
        raise IndicHmmError(f"{path}: {key} must be tables, written [[{key}]] or [{key}.NAME].")
    return blocks


def _with_full_paths(table: Table, folder: Path) -> Table:
    """Resolve the paths in `table` against its own file's `folder`, and not against an heir's."""

    def full(name: Any) -> Any:
        return str(folder / name) if isinstance(name, str) else name

    def teacher(name: Any) -> Any:
        is_path = isinstance(name, str) and (name.endswith(".toml") or (folder / name).is_dir())
        return full(name) if is_path else name

    _change(table, "corpora", full)
    _change(table, "adds", lambda x: list(map(full, x)) if isinstance(x, list) else x)
    _change(table.get("analysis"), "paradigms", full)
    for holder in (table, *table.get("data", {}).values()):
        _change(holder, "teacher", teacher)
        _change(holder, "retag", full)
    return table | {"folder": folder} if "corpora" in table else table


def _change(table: object, key: str, change: Callable[[Any], Any]) -> None:
    if isinstance(table, dict) and key in table:
        table[key] = change(table[key])


def _replaced(value: Any, mark: str, text: str) -> Any:
    """Replace `mark` with `text` in every string within `value`."""
    if isinstance(value, dict):
        return {key: _replaced(item, mark, text) for key, item in value.items()}
    if isinstance(value, list):
        return [_replaced(item, mark, text) for item in value]
    return value.replace(mark, text) if isinstance(value, str) else value


def _in_order(blocks: Table, key: str) -> list[Table]:
    """List the tables, each behind any table that its `after` names. Drop tables with no parts."""
    order, names = list(blocks), [name for name in blocks if isinstance(name, str)]
    for name, block in blocks.items():
        others = [other for other in names if other != name]
        if "parts" not in block and name in names:
            known = f" To amend a table, use its name: {', '.join(others)}." * bool(others)
            raise IndicHmmError(f"{key}.{name} has no parts.{known}")
        if "after" in block:
            choose(f"{key}.after", block["after"], others)
            order.remove(name)
            order.insert(order.index(block.pop("after")) + 1, name)
    return [blocks[name] for name in order if blocks[name].get("parts") != []]


def _by_split(test: Table) -> list[Table]:
    """A test that has {split} in it stands for a development set and a test set."""
    development = _replaced(test, "{split}", "dev")
    if development == test:
        return [test]
    return [development | {"development": True}, _replaced(test, "{split}", "test")]
