"""An experiment's settings, which name what is missing, misspelt or of the wrong type."""

import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from spacy_indic_hmm.corpus import open_sources
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import refuse_unknown
from spacy_indic_hmm.files import StrPath

T = TypeVar("T")

_TYPE_NAMES = {
    str: "a text in quotes",
    int: "a whole number",
    bool: "true or false",
    dict: "a table",
    list: "a list",
}


class Config(dict[str, Any]):
    @classmethod
    def read(cls, path: StrPath) -> "Config":
        if Path(path).is_dir():
            raise IndicHmmError(f"{path} is a folder. Name one .toml file.")
        text = "\n".join(line for source in open_sources(path) for line in source.lines())
        try:
            return cls(tomllib.loads(text))
        except tomllib.TOMLDecodeError as error:
            raise IndicHmmError(f"{path} is not valid TOML: {error}.") from None

    def __missing__(self, key: str) -> NoReturn:
        raise IndicHmmError(f"The config lacks the setting {key}. See docs/experiments.md.")

    def only(self, keys: Collection[str]) -> "Config":
        refuse_unknown(self, keys)
        return self

    def one(self, key: str, kind: type[T], default: T | None = None) -> T:
        """Without a default, the setting must be there."""
        return _checked(key, self[key] if default is None else self.get(key, default), kind)

    def many(self, key: str, kind: type[T]) -> list[T]:
        """A list, for which a single value may stand."""
        value = self.get(key, [])
        return [_checked(key, x, kind) for x in (value if isinstance(value, list) else [value])]

    def section(self, key: str) -> "Config":
        return Config(self.one(key, dict, {}))

    def tables(self, keys: Collection[str], shared: Collection[str] = ()) -> list["Config"]:
        """Each of [[tables]], over the settings at the top. `shared` ones stand only there."""
        self.only(("kind", "corpora", "tables", "chart", *shared, *keys))
        return [
            Config(self | own | {"options": self.section("options") | own.section("options")})
            for own in (Config(table).only(keys) for table in self.many("tables", dict) or [{}])
        ]


def _checked(key: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise IndicHmmError(f"The setting {key} must be {_TYPE_NAMES[kind]}, not {value!r:.60}.")
    return value
