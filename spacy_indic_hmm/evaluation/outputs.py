"""Another tool's output, scored against the gold corpus."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, partial
from itertools import chain, zip_longest
from typing import Any

from spacy_indic_hmm.corpus import Sentence, layer_of
from spacy_indic_hmm.corpus.tagsets import detect_tagset
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.evaluation.results import Result
from spacy_indic_hmm.evaluation.scores import tagset_advice
from spacy_indic_hmm.evaluation.targets import Tagging, Target, count
from spacy_indic_hmm.model.model import Model, fingerprints
from spacy_indic_hmm.tasks import TASKS
from spacy_indic_hmm.tasks.batch import regroup
from spacy_indic_hmm.text.folding import fold

_LAYERS = ("tags", "upos")


class Predictions:
    """The `sentences` that another tool labelled, read from the file `name`.

    The sentences must have the words of the `gold` corpus in the same order, but their boundaries
    may differ. `asked` is the user's choice of which tags to compare.
    """

    def __init__(
        self, name: str, sentences: Iterable[Sentence], gold: Sequence[Sentence], asked: Target
    ) -> None:
        self._name, self._sentences, self._gold = name, list(sentences), gold
        self._words = [sentence.words for sentence in gold]
        self._check_words()
        self._layer, self.tagging = self._choose_layer(asked)

    def score(
        self, target: Target, tasks: Collection[str] = TASKS, training: Sequence[Sentence] = ()
    ) -> Result:
        """Score the layers of the named `tasks` that both the tool and the gold corpus have.

        `target` says which tags are compared. If the tool's `training` corpus is given, known and
        unknown words are also scored separately.
        """
        result, gold = Result(self._name, target), self._gold
        vocabulary = {fold(word) for sentence in training for word in sentence.words}
        knows = (lambda words: [fold(word) in vocabulary for word in words]) if training else None
        wanted = cache(partial(target.labels, gold))
        found = cache(partial(self._labels, Target(self._layer, target.tagset)))
        for layer in (x for name in TASKS if name in tasks for x in TASKS[name].scored_layers()):
            if count(wanted(layer.name)) and count(found(layer.name)):
                outcome = layer.compare(self._words, wanted, found)
                result.outcomes[layer.title] = outcome.with_known(knows)
        if "tags" in result.outcomes and self.tagging and not target.tagset:
            result.warn(tagset_advice(count(result.outcomes["tags"].gold), *self.tagging[:2]))
        result.warn_of_overlap(Model(fingerprints=fingerprints(training)).seen(gold), gold)
        return result

    def _labels(self, target: Target, layer: str) -> list[list[Any]]:
        """Give the tool's labels of `layer`, cut into the gold's sentences."""
        return regroup(chain.from_iterable(target.labels(self._sentences, layer)), self._words)

    def _choose_layer(self, asked: Target) -> tuple[str, Tagging | None]:
        """Choose between the tool's own tags and its UPOS.

        Prefer the layer that was asked for, and then a layer in a tagset that the gold has too.
        """
        own = {name: tags for name in _LAYERS if (tags := count(layer_of(self._sentences, name)))}
        if not own:
            return "tags", None
        gold = [tags for name in _LAYERS if (tags := count(layer_of(self._gold, name)))]
        tagsets = list(map(detect_tagset, gold))
        preferred = asked.layer or ("upos" if asked.tagset in ("upos", "universal") else None)
        layer = max(own, key=lambda name: (name == preferred, detect_tagset(own[name]) in tagsets))
        tagset = detect_tagset(own[layer])
        # A tool may know more tags than it happened to give.
        same = (tags for tags, found in zip(gold, tagsets, strict=True) if found == tagset)
        return layer, Tagging({*own[layer], *chain.from_iterable(same)}, tagset, bool(tagset))

    def _check_words(self) -> None:
        places = ((n, word) for n, words in enumerate(self._words, 1) for word in words)
        theirs = (word for sentence in self._sentences for word in sentence.words)
        for place, found in zip_longest(places, theirs):
            if place is None:
                raise self._mismatch(f"goes on after the gold's last word, with {found!r:.40}")
            number, wanted = place
            if found is None:
                raise self._mismatch(f"ends before {wanted!r:.40} in gold sentence {number}")
            if found != wanted and _comparable(found) != _comparable(wanted):
                raise self._mismatch(
                    f"has {found!r:.40} where gold sentence {number} has {wanted!r:.40}"
                )

    def _mismatch(self, cause: str) -> IndicHmmError:
        return IndicHmmError(
            f"{self._name} {cause}. Both must have the same words: give the tool the gold's, "
            "from indic-hmm convert GOLD --to tokens."
        )


def _comparable(word: str) -> str:
    """Tools normalise their text, and some formats write a word's spaces as underscores."""
    return "_".join(fold(word).split())
