"""Recipes and experiments: TOML files that pydantic checks, with errors in the file's own terms."""

import tomllib
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    model_validator,
)

from spacy_indic_hmm.corpus import open_sources
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import choose, refuse_unknown
from spacy_indic_hmm.files import StrPath

T = TypeVar("T")
OneOrMore = Annotated[list[T], BeforeValidator(lambda x: x if isinstance(x, list) else [x])]

_IN_TOML_TERMS = {
    "string_type": "a text in quotes",
    "int_type": "a whole number",
    "bool_type": "true or false",
    "dict_type": "a table",
    "model_type": "a table",
    "list_type": "a list",
}


def read_toml(path: StrPath) -> dict[str, Any]:
    """Parse the TOML file at `path`. A syntax error is raised as an `IndicHmmError`."""
    if Path(path).is_dir():
        raise IndicHmmError(f"{path} is a folder. Name one .toml file.")
    text = "\n".join(line for source in open_sources(path) for line in source.lines())
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise IndicHmmError(f"{path} is not valid TOML: {error}.") from None


def among(what: str, choices: Callable[[], Collection[str]]) -> AfterValidator:
    """Give a pydantic validator that accepts only the values that `choices` returns.

    `what` is how the error message refers to the value. `choices` is a function because tasks may
    be registered after a table is declared.
    """

    def checked(value: str) -> str:
        choose(what, value, choices())
        return value

    return AfterValidator(checked)


class TomlTable(BaseModel):
    """A TOML table. A subclass declares the allowed keys as its fields. Make one with `of`."""

    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)

    @classmethod
    def of(cls, table: object) -> Self:
        """Validate the parsed TOML `table`, and raise an `IndicHmmError` for its first fault."""
        try:
            return cls.model_validate(table)
        except ValidationError as error:
            raise IndicHmmError(_explained(error.errors()[0])) from None

    @model_validator(mode="before")
    @classmethod
    def _refuse_misspelt_keys(cls, table: object) -> object:
        refuse_unknown(table if isinstance(table, dict) else (), cls.model_fields)
        return table


def _explained(error: Any) -> str:
    name = ".".join(key for key in error["loc"] if isinstance(key, str))
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    if error["type"] == "missing":
        return f"The file lacks the setting {name}."
    wanted = _IN_TOML_TERMS.get(error["type"]) or error["msg"].removeprefix("Input should be ")
    return f"The setting {name} must be {wanted}, not {error['input']!r:.60}."
