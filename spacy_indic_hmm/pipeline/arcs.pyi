from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.pipeline.token_table import TokenTable

def write(table: TokenTable, heads: Column, relations: Column | None) -> None: ...
