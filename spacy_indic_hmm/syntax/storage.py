"""Save and load induced parsers and word-alignment lexicons."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from spacy_indic_hmm import archive
from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.files import StrPath, atomic_write
from spacy_indic_hmm.syntax.alignment.lexicon import Translations
from spacy_indic_hmm.syntax.induction.batches import FIRST_TAG
from spacy_indic_hmm.syntax.induction.ccm import CCM
from spacy_indic_hmm.syntax.induction.dmv import DMV
from spacy_indic_hmm.syntax.induction.grammar import Grammar
from spacy_indic_hmm.syntax.induction.options import InductionOptions

FORMAT = 1
"""The file format's version. Increase it when CCM's hashes or the lexicon's stemming change."""

_PARSER, _LEXICON = "parser", "word-alignment lexicon"


def save_grammar(grammar: Grammar, path: StrPath) -> None:
    """Write the induced parser `grammar`, with its options, to the file at `path`."""
    meta = {name: getattr(grammar, name) for name in ("tags", "sentences", "objectives")}
    models = filter(None, [grammar.dmv, grammar.ccm])
    arrays = {name: array for model in models for name, array in vars(model).items()}
    with atomic_write(path) as file:
        archive.write(file, _PARSER, FORMAT, meta | {"options": asdict(grammar.options)}, arrays)


def load_grammar(path: StrPath) -> Grammar:
    """Read the parser that `save_grammar` wrote to `path`."""
    with Path(path).open("rb") as file:
        return archive.read(file, str(path), _PARSER, FORMAT, _grammar)


def _grammar(meta: dict[str, Any], arrays: Arrays) -> Grammar:
    grammar = Grammar(InductionOptions.of(meta.pop("options")), **meta)
    size = FIRST_TAG + len(grammar.tags)

    def table(name: str, *shape: int) -> Any:
        if arrays[name].shape != shape or not np.isfinite(arrays[name]).all():
            raise ValueError(f"bad table {name}")
        return arrays[name].astype(float)

    if grammar.options.method != "ccm":
        dmv = DMV(
            table("attach", size, 2, size), table("valence", size, 2, 2, 2), table("order", size, 2)
        )
        if min(dmv.attach.min(), dmv.valence.min(), dmv.order.max(axis=1).min()) <= 0:
            raise ValueError("a probability is not positive")
        grammar.dmv = dmv
    if grammar.options.method != "dmv":
        keys = arrays["keys"].astype(np.uint64).ravel()
        grammar.ccm = CCM(keys, table("yields", 2, len(keys) + 1), table("contexts", 2, size, size))
    return grammar


def save_lexicon(lexicon: Translations, path: StrPath) -> None:
    """Write the word-alignment `lexicon` to the file at `path`."""
    meta = {
        name: [(*pair, strength) for pair, strength in table.items()]
        for name, table in vars(lexicon).items()
    }
    with atomic_write(path) as file:
        archive.write(file, _LEXICON, FORMAT, meta, {})


def load_lexicon(path: StrPath) -> Translations:
    """Read the lexicon that `save_lexicon` wrote to `path`."""
    with Path(path).open("rb") as file:
        return archive.read(file, str(path), _LEXICON, FORMAT, _lexicon)


def _lexicon(meta: dict[str, Any], _: Arrays) -> Translations:
    tables = {name: {(a, b): float(value) for a, b, value in rows} for name, rows in meta.items()}
    if not all(0 <= value <= 1 for table in tables.values() for value in table.values()):
        raise ValueError("a strength is not between 0 and 1")
    return Translations(**tables)
