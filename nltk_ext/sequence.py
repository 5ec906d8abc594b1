"""The parts of `TaggerI` that the tagger and the language tagger have in common."""

import threading
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from nltk.metrics import ConfusionMatrix
from nltk.tag.sequential import SequentialBackoffTagger

from nltk_ext.wrapper import Wrapper, as_list, batches, unzip_all
from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning
from spacy_indic_hmm.evaluation.scores import tagset_advice
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.tasks import Batch


class SequenceTagger(Wrapper, SequentialBackoffTagger):
    """A `TaggerI` for any task of `model` that gives each word one label."""

    def __init__(self, model: Annotator) -> None:
        Wrapper.__init__(self, model)
        SequentialBackoffTagger.__init__(self)
        self._last = threading.local()

    def tag(self, tokens: Iterable[str]) -> list[tuple[str, Any]]:
        """Give (word, label) for each of `tokens`, the words of one sentence."""
        return self._annotated([as_list(tokens)]).pairs(self.task.layer)[0]

    def tag_sents(self, sentences: Iterable[Iterable[str]]) -> list[list[tuple[str, Any]]]:
        """Tag each of `sentences`, which are lists of words. Faster than calling `tag` on each."""
        found = (self._annotated(words).pairs(self.task.layer) for words in batches(sentences))
        return list(chain.from_iterable(found))

    def _annotated(self, words: list[list[str]]) -> Batch:
        self._own.annotate(batch := Batch(words, wanted=()))
        return batch

    def choose_tag(self, tokens: Sequence[str], index: int, history: Sequence[str]) -> Any:
        """Give the tag at `index` in the sentence `tokens`, as the `backoff` of an NLTK tagger.

        NLTK asks token by token, so the sentence is decoded once and remembered. `history`, the
        tags chosen so far, serves only to recognise the same sentence, and does not affect the tag.
        """
        last = vars(self._last)
        # A list may have been edited since, unless NLTK is still filling the same history.
        unchanged = isinstance(tokens, tuple) or last.get("history") is history
        if not (unchanged and last.get("tokens") is tokens) and last.get("words") != list(tokens):
            last.update(tagged=self.tag(tokens), words=list(tokens))
        last.update(tokens=tokens, history=history)
        return last["tagged"][index][1]

    def accuracy(self, gold: Iterable[Any]) -> float:
        """Give the share of right tags on `gold`, which holds sentences of (word, tag).

        A token without a gold tag does not count.
        """
        wanted, found = self._compare(gold)
        return sum(a == b for a, b in zip(wanted, found, strict=True)) / len(wanted)

    def confusion(self, gold: Iterable[Any]) -> Any:
        """Give NLTK's `ConfusionMatrix` for `gold`, over the tokens that `accuracy` counts."""
        return ConfusionMatrix(*self._compare(gold))

    def _compare(self, gold: Iterable[Any]) -> tuple[list[str], list[str]]:
        sentences = unzip_all(gold)
        labels = list(chain.from_iterable(tags for _, tags in sentences))
        counts = Counter(filter(None, labels))
        tagged, advice = self._tagged_like([words for words, _ in sentences], counts)
        pairs = zip(labels, chain.from_iterable(tagged), strict=True)
        scored = [(right, found) for right, (_, found) in pairs if right]
        if not scored:
            raise IndicHmmError("There is nothing to score: no gold token has a tag.")
        if advice:
            warnings.warn(advice, IndicHmmWarning, stacklevel=3)
        return [right for right, _ in scored], [found for _, found in scored]

    def _tagged_like(
        self, sentences: list[list[str]], gold: Counter[str]
    ) -> tuple[list[list[tuple[str, Any]]], str | None]:
        """Tag `sentences` for scoring. Also give a warning if `gold` is in another tagset."""
        return self.tag_sents(sentences), self._advice(gold)

    def _advice(self, gold: Counter[str]) -> str | None:
        return tagset_advice(gold, self.labels, self._own.tagset)
