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
    """Links English and Hindi words by a lexicon, by sound and by their neighbours.

    `train` and `load` supply the `lexicon` of translations. Without one, the aligner knows only the
    translations of common function words.
    """

    def __init__(self, lexicon: Translations | None = None) -> None:
        self._lexicon = lexicon or Translations()

    @classmethod
    def train(
        cls,
        parallel: Iterable[AlignedSent | tuple[TextOrTokens, TextOrTokens]] = (),
        *,
        dictionary: Mapping[str, TextOrTokens] | Iterable[tuple[TextOrTokens, TextOrTokens]] = (),
    ) -> Self:
        """Learn a lexicon from `parallel` sentences and from `dictionary` entries.

        Both hold (English, Hindi) pairs, as text or as lists of tokens. `parallel` may also hold
        `AlignedSent` objects, and needs eflomal. `dictionary` may also be a mapping from each
        English word to one translation or to a list of translations.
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
        """Make an aligner from the lexicon that `save` or `--save-lexicon` wrote to `path`."""
        return cls(load_lexicon(path))

    def save(self, path: StrPath) -> None:
        """Write the aligner's lexicon to the file at `path`."""
        save_lexicon(self._lexicon, path)

    def align(self, english: WordsOrPairs, hindi: WordsOrPairs) -> Alignment:
        """Link the tokens of an `english` sentence to the tokens of its translation `hindi`.

        Tokens are words or (word, tag) pairs. Gives (English, Hindi) positions, counted from 0.
        """
        return Alignment(align(to_sentence(english).words, to_sentence(hindi).words, self._lexicon))


def _pairs(texts: Iterable[tuple[TextOrTokens, TextOrTokens]], name: str) -> list[Pair]:
    pairs = [(_words(english), _words(hindi)) for english, hindi in texts]
    check_english_first(pairs, name)
    return pairs


def _words(text: TextOrTokens) -> Sequence[str]:
    return tokenize(text)[0] if isinstance(text, str) else text
