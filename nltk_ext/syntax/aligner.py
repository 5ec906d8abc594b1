"""Word alignment between English and Hindi."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from nltk.translate import AlignedSent, Alignment

from nltk_ext.syntax.conversion import WordsOrPairs, to_sentence
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.syntax.alignment.aligner import align
from spacy_indic_hmm.syntax.alignment.learning import check_english_first, learn_lexicon
from spacy_indic_hmm.syntax.alignment.lexicon import Pair, Translations
from spacy_indic_hmm.syntax.storage import load_lexicon, save_lexicon
from spacy_indic_hmm.text.tokens import tokenize

TextOrTokens = str | Sequence[str]


class WordAligner:
    """Links words by lexicon, by sound and by their neighbours. Untrained, it has no lexicon."""

    def __init__(self, lexicon: Translations | None = None) -> None:
        self._lexicon = lexicon or Translations()

    @classmethod
    def train(
        cls,
        parallel: Iterable[AlignedSent | tuple[TextOrTokens, TextOrTokens]] = (),
        *,
        dictionary: Mapping[str, TextOrTokens] | Iterable[tuple[TextOrTokens, TextOrTokens]] = (),
    ) -> Self:
        """Learn from (English, Hindi) pairs, as text or tokens. `parallel` needs eflomal.

        A mapping may give each English word one translation or a list of them.
        """
        if isinstance(dictionary, Mapping):
            dictionary = [
                (english, hindi)
                for english, given in dictionary.items()
                for hindi in ([given] if isinstance(given, str) else given)
            ]
        sentences = ((p.words, p.mots) if isinstance(p, AlignedSent) else p for p in parallel)
        return cls(learn_lexicon(_pairs(dictionary, "dictionary"), _pairs(sentences, "parallel")))

    @classmethod
    def load(cls, path: StrPath) -> Self:
        return cls(load_lexicon(path))

    def save(self, path: StrPath) -> None:
        save_lexicon(self._lexicon, path)

    def align(self, english: WordsOrPairs, hindi: WordsOrPairs) -> Alignment:
        """Give the (English, Hindi) positions of the linked tokens, counted from 0."""
        return Alignment(align(to_sentence(english).words, to_sentence(hindi).words, self._lexicon))


def _pairs(texts: Iterable[tuple[TextOrTokens, TextOrTokens]], name: str) -> list[Pair]:
    pairs = [(_words(english), _words(hindi)) for english, hindi in texts]
    check_english_first(pairs, name)
    return pairs


def _words(text: TextOrTokens) -> Sequence[str]:
    return tokenize(text)[0] if isinstance(text, str) else text
