from collections.abc import Callable

from spacy_indic_hmm.detection.table import Table

class PieceScores:
    def __init__(self, table_of: Callable[[str], Table | None]) -> None: ...
