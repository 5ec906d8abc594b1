from typing import Any

from spacy_indic_hmm.memo import Memo

def match(
    sentences: list[list[str]], firsts: Memo[str, Any], keys: Memo[str, str], field: int
) -> dict[int, Any]: ...
