from collections.abc import Collection

LONGEST_SUFFIX: int

class SuffixIndex:
    def __init__(self, keys: Collection[str]) -> None: ...
    def longest(self, name: str, word: str) -> str: ...
