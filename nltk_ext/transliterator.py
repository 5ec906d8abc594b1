"""The transliterator, for text and for NLTK's lists of tokens."""

from collections.abc import Iterable
from itertools import chain
from typing import Self

from nltk_ext.wrapper import as_list, batches
from spacy_indic_hmm import tasks
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.model import Model, storage, transliteration
from spacy_indic_hmm.model.raw_text import Unlabelled
from spacy_indic_hmm.model.transliteration import NATIVE, ROMAN, Respell, checked_text
from spacy_indic_hmm.spelling.pair_files import Pairs


class Transliterator:
    """Writes roman words in one language's script, and back. Make one with `load` or `train`.

    In each method, `to` is "native" or "roman". The object never changes, so threads may share it.
    """

    def __init__(self, model: Model) -> None:
        """Wrap `model`, which must have a transliterator. Users call `load` or `train` instead."""
        if not isinstance(model, Model):
            raise IndicHmmError('Use Transliterator.load("hi") or Transliterator.train(pairs).')
        self.model, self.card = model, model.card
        self._task = model.need(tasks.Transliterator)

    @classmethod
    def load(
        cls, name: StrPath, *, lexicon: Pairs | None = None, keep_english: bool = False
    ) -> Self:
        """Load the transliterator of the language `name`, such as "hi", or the file `name`.

        `lexicon` is a word list, as in `with_lexicon`. With `keep_english`, English words stay in
        roman letters.
        """
        model = transliteration.load(name)
        return cls(transliteration.choosing(model, lexicon, keep_english=keep_english))

    @classmethod
    def train(
        cls,
        pairs: Pairs,
        *,
        base: "Transliterator | StrPath | None" = None,
        unlabelled: Unlabelled | None = None,
        lexicon: Pairs | None = None,
    ) -> Self:
        """Learn from `pairs`: a two-column file, a dict, or tuples such as ("kamal", "कमल").

        A pair may be in either order, and may be followed by a count. `base` is a transliterator
        to adapt, or its name. `unlabelled` is native text, from which the model learns which words
        exist, and their contexts. `lexicon` is a word list, as in `with_lexicon`.
        """
        old = base.model if isinstance(base, Transliterator) else base
        return cls(transliteration.train(pairs, base=old, unlabelled=unlabelled, lexicon=lexicon))

    def with_lexicon(self, lexicon: Pairs) -> Self:
        """Give a copy that always spells as `lexicon` says, in both directions.

        `lexicon` is a file, or a dict such as {"zomato": "ज़ोमैटो"}. `save` stores it in the model.
        """
        return type(self)(transliteration.choosing(self.model, lexicon))

    def save(self, path: StrPath) -> None:
        """Write the model to the file `path`."""
        storage.save(self.model, path)

    def transliterate(self, text: str, to: str = NATIVE) -> str:
        """Give `text` in the script `to`. All but its words stays as it is."""
        return transliteration.respelt(checked_text(text), self._respell(to))

    def transliterate_tokens(self, tokens: Iterable[str], to: str = NATIVE) -> list[str]:
        """Give each of `tokens`, the words of one sentence, in the script `to`."""
        return self._respell(to)([as_list(tokens)])[0]

    def transliterate_sents(
        self, sentences: Iterable[Iterable[str]], to: str = NATIVE
    ) -> list[list[str]]:
        """Give each word of `sentences`, which are lists of words, in the script `to`."""
        return list(chain.from_iterable(map(self._respell(to), batches(sentences))))

    def candidates(self, word: str, n: int = 5) -> list[str]:
        """Give up to `n` spellings of `word` in the script that it is not in, best first."""
        return self._task.candidates(checked_text(word), n)

    def _respell(self, to: str) -> Respell:
        choose("to", to, (NATIVE, ROMAN))
        return self._task.to_roman if to == ROMAN else self._task.to_native

    def __reduce__(self) -> tuple[type[Self], tuple[Model]]:
        return type(self), (self.model,)

    def __repr__(self) -> str:
        return f"<Transliterator {self.card.get('name') or 'trained'}>"
