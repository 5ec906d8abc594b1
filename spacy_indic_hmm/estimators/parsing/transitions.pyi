from collections.abc import Sequence

STATE_ROWS: int
ROWS_PER_RELATION: int
SLOTS: int
ANY_WORD: int
BEFORE_HEAD: int

class ArcRules:
    def __init__(
        self,
        bars: Sequence[int],
        gifts: Sequence[int],
        adnominal: Sequence[int],
        *,
        leaf: int,
        nominal: int,
        clausal: int,
        argument: int,
    ) -> None: ...
