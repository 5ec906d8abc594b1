"""Entities on Docs, read and written as the tokens' ENT_IOB and ENT_TYPE."""

from typing import Any

import numpy as np
from spacy.attrs import ENT_ID, ENT_IOB, ENT_KB_ID, ENT_TYPE

from spacy_indic_hmm.corpus import Labels
from spacy_indic_hmm.corpus.chunks import OUTSIDE
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.pipeline.string_keys import keys_in
from spacy_indic_hmm.pipeline.token_table import TokenTable

_CODES = {"I": 1, OUTSIDE: 2, "B": 3}
"""spaCy's ENT_IOB codes. A B without a type blocks a token from being in any entity."""
_parts: Memo[tuple[str, ...], tuple[Any, tuple[str, ...]]] = Memo(
    lambda labels: ([_CODES[x[0]] for x in labels], tuple(x[2:] for x in labels)), size=100
)


def preset(table: TokenTable) -> list[Labels] | None:
    """Mark the words that are already in an entity in the Docs of `table`.

    Each sentence gets a row with O for such words, so that no new entity covers them, and None for
    the others. As in spaCy's recognizer, an O in the Doc is no constraint. The result is None if
    the Docs have no entities.
    """
    marks = np.concatenate([doc.to_array(ENT_IOB) for doc in table.docs])
    if not (marks % 2).any():
        return None
    words = (token for doc in table.docs for token in doc if not token.is_space)
    return table.sentences([OUTSIDE if token.ent_iob % 2 else None for token in words])


def write(table: TokenTable, column: Column, *, keeps_preset: bool) -> None:
    """Set the entities of the Docs in `table` from the predicted BIO labels in `column`.

    With `keeps_preset`, the entities that the Docs already have are kept.
    """
    codes, kinds = _parts[column.names]
    keys = [keys_in(vocab, "ENT_TYPE", kinds) for vocab in {x.vocab for x in table.docs}]
    numbers = table.by_token(column.paths)
    cells = np.array([[*codes, _CODES[OUTSIDE]], keys[-1]], np.uint64).T[numbers]
    if len(cells) > len(table.words):
        _join_blanks(cells, numbers < 0)
    own: Any
    for doc, own in table.by_doc(cells):
        if keeps_preset:
            old = doc.to_array([ENT_IOB, ENT_TYPE])
            own = np.where(old[:, :1] % 2 == 1, old, own)
        doc.from_array([ENT_IOB, ENT_TYPE], own)


def clear_ids(table: TokenTable) -> None:
    """Clear ENT_ID and ENT_KB_ID in the Docs of `table`, or new entities would inherit them."""
    doc: Any
    for doc in table.docs:
        if (ids := doc.to_array([ENT_ID, ENT_KB_ID])).any():
            doc.from_array([ENT_ID, ENT_KB_ID], np.zeros_like(ids))


def _join_blanks(cells: Any, is_blank: Any) -> None:
    """Make whitespace between two words of an entity part of that entity."""
    for place in np.flatnonzero(is_blank[:-1])[::-1].tolist():
        if cells[place + 1, 0] == _CODES["I"]:
            cells[place] = cells[place + 1]
