from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.hashing.word_memo import WordMemo

MOST_TYPES: int

def strings_by_type(
    memo: WordMemo, sentences: list[list[str]], *columns: Column
) -> list[list[str]]: ...
