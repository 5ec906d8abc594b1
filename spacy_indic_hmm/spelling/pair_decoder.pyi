from collections.abc import Sequence

from spacy_indic_hmm.spelling.ngrams import Ngrams
from spacy_indic_hmm.spelling.packing import Numbers
from spacy_indic_hmm.spelling.word_trie import WordTrie

class PairDecoder:
    def __init__(
        self,
        ngrams: Ngrams,
        inputs: Sequence[str],
        outputs: Sequence[str],
        beam: int,
        trie: WordTrie | None = None,
        boosts: Numbers | None = None,
        by_length: float = 0,
        by_match: float = 0,
    ) -> None: ...
    def decode(self, word: str, most: int) -> list[tuple[str, float, float]]: ...
