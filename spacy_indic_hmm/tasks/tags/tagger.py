"""The part-of-speech tagger."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, Self

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.corpus import Labels
from spacy_indic_hmm.corpus.tagsets import TAGSETS, UPOS, check_tagset, map_tags, to_upos
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.dataset import Columns
from spacy_indic_hmm.estimators.options import TypedOptions, option
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.tasks.ruled import RuledLabeller
from spacy_indic_hmm.tasks.sequence import SequenceTask
from spacy_indic_hmm.tasks.tags import training
from spacy_indic_hmm.tasks.tags.lexicon import LANGUAGE, Lexicon, Rule, saved
from spacy_indic_hmm.tasks.tags.upos import UPOS_NAMES, UposMap
from spacy_indic_hmm.tasks.task import TrainingSet
from spacy_indic_hmm.text.keys import TextKeys


@dataclass(frozen=True)
class TaggerSettings(TypedOptions):
    """What the tagger gives, besides its own tags and UPOS."""

    tagset: str | None = option(None, "give the tags in this tagset", choices=TAGSETS)
    confidence: bool = option(False, "add each tag's probability")


@dataclass(eq=False)
class Tagger(SequenceTask):
    """Gives each word a tag, and a UD tag by the map `upos`. It obeys the word list `lexicon`."""

    name = "tagger"
    optional = ("langs",)
    writes = ("tags", "upos", "confidence")

    upos: UposMap
    lexicon: Lexicon | None = None
    settings: TaggerSettings = field(default=TaggerSettings(), kw_only=True)

    def __post_init__(self) -> None:
        if self.upos.tags != self.labels:
            raise ValueError("the UPOS map does not fit the tags")
        foreign, punctuation = self.upos.foreign_tag(), self.upos.punctuation()
        self._ruled = RuledLabeller(self.labeller, foreign, punctuation, keeps_strays=True)
        self._rules = Memo(self._rule)
        is_written = {"upos": self.upos.is_known, "confidence": self.settings.confidence}
        self.narrow(
            optional=self.optional if self.labeller.columns else (),
            writes=tuple(layer for layer in self.writes if is_written.get(layer, True)),
        )

    @classmethod
    def train(cls, training_set: TrainingSet, base: Self | None) -> Self:
        old = (base.labeller, base.upos) if base else (None, None)
        tagger, listed = cls(*training.train(training_set, *old)), base.lexicon if base else None
        return tagger.with_entries(listed.entries, listed.language) if listed else tagger

    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        meta, arrays = super().to_parts()
        return meta | {"upos": self.upos.to_json()} | saved(self.lexicon), arrays

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Arrays, keys: TextKeys) -> Self:
        labeller = cls.read_labeller(meta, arrays, keys)
        upos = UposMap(labeller.labels, keys, **meta["upos"])
        return cls(labeller, upos).with_entries(meta["lexicon"], meta.get(LANGUAGE))

    @classmethod
    def setting_names(cls) -> tuple[str, ...]:
        return *super().setting_names(), "lexicon"

    def configured(self, options: Mapping[str, Any]) -> Self:
        """The entries of the option `lexicon` are added to any that the tagger has."""
        if tagset := options.get("tagset"):
            check_tagset(tagset)
            if not self.upos.is_known:
                raise IndicHmmError(
                    f"This model's tagset is unknown, so it cannot be mapped to {tagset}. "
                    "Train it on a corpus that also has UPOS."
                )
        tagger, new = super().configured(options), options.get("lexicon")
        if not new:
            return tagger
        kept = {phrase: tag for phrase, tag in self.entries.items() if phrase not in new}
        return tagger.with_entries({**kept, **new}, options.get(LANGUAGE))

    @property
    def entries(self) -> dict[str, str]:
        return self.lexicon.entries if self.lexicon else {}

    @property
    def tagset(self) -> str | None:
        return self.upos.tagset

    def predict(self, batch: Batch) -> None:
        settings, is_free = self.settings, not (self.lexicon or batch.given)
        columns = self._columns(batch)
        constraints = None if is_free else self.constraints(batch)
        tags = batch.found["tags"] = self._ruled.decode(batch, columns, constraints)
        if settings.tagset or batch.wants("upos"):
            upos = self.upos.numbers(batch.words, tags.paths)
            if not is_free:
                upos.relabel(self._decided_upos(batch))
            batch.found["upos"] = Column(upos, UPOS_NAMES)
        if settings.confidence:
            chances = self._ruled.confidence(batch, tags, columns, constraints)
            batch.found["confidence"] = Column.of_rows(chances)
        if settings.tagset:
            self._show_in(settings.tagset, batch)

    def confidence_in(self, batch: Batch, tags: list[Labels]) -> list[list[float]]:
        """Give the posterior probability of each word's tag in `tags`: 0 if the model lacks it.

        The tagger's model must already have annotated `batch`, so that any languages are there.
        """
        chosen = Column.of_rows(tags)
        return self._ruled.confidence(batch, chosen, self._columns(batch), self.constraints(batch))

    def nbest(self, batch: Batch, n: int) -> list[tuple[list[str], float]]:
        """Give up to `n` tag sequences, best first, each with its log probability.

        `batch` has one sentence, which the tagger's model must already have annotated.
        """
        return self._ruled.nbest(batch, n, self._columns(batch), self.constraints(batch))

    def log_probability(self, batch: Batch) -> float:
        """Give the log probability of a sentence's words, which only a generative tagger can.

        `batch` has one sentence, which the tagger's model must already have annotated.
        """
        return self.labeller.log_probability(batch.words[0], self._columns(batch))

    def _columns(self, batch: Batch) -> Columns:
        return (batch.found["langs"],) if self.labeller.columns else ()

    def constraints(self, batch: Batch) -> dict[int, bytes]:
        """A given tag outranks a given UPOS, which outranks the word list."""
        constraints = self.lexicon.constraints(batch.words) if self.lexicon else {}
        if "upos" in batch.given:
            words = list(chain.from_iterable(batch.words))
            masks = ((t, self._mask_for_upos(words[t], upos)) for t, upos in batch.tokens("upos"))
            constraints |= {token: mask for token, mask in masks if mask}
        if "tags" in batch.given:
            rules = ((token, self._rules[tag]) for token, _, tag in self._given_tags(batch))
            constraints |= {token: rule[0] for token, rule in rules if rule}
        return constraints

    def _given_tags(self, batch: Batch) -> Iterator[tuple[int, str, str]]:
        """Yield (index, word, given tag), mapping tags of the output tagset back to the model's."""
        rows, asked = batch.given_rows("tags"), self.settings.tagset
        mapped = rows
        if asked and asked != "upos":
            pairs = zip(batch.words, rows, strict=False)
            mapped = [map_tags(words, tags, asked, self.tagset or "upos") for words, tags in pairs]
        triples = zip(*map(chain.from_iterable, (batch.words, rows, mapped)), strict=False)
        for token, (word, tag, other) in enumerate(triples):
            if tag:
                yield token, word, tag if tag in self._ruled.names else other or tag

    def _mask_for_upos(self, word: str, upos: str) -> bytes | None:
        mapped = self.upos.of_all_tags(word)
        mask = bytes(upos in values for values in mapped)
        return mask if any(mask) else self.labeller.mask(self.upos.tags_for(upos))

    def _decided_upos(self, batch: Batch) -> dict[int, int]:
        """The word list may decide a UPOS, and so may a given tag that the model lacks."""
        decided = self.lexicon.upos(batch.words) if self.lexicon else {}
        for token, word, tag in self._given_tags(batch) if self.tagset else ():
            if tag not in self.labels:
                decided[token] = to_upos(word, tag, self.tagset or "") or decided.get(token)
        return {token: UPOS_NAMES.index(upos) for token, upos in decided.items() if upos}

    def _show_in(self, tagset: str, batch: Batch) -> None:
        """Map the tags to `tagset` for output. A tag with no equivalent there becomes None."""
        shown = batch.found["upos"]
        if tagset != "upos":
            is_direct = self.tagset and tagset != "universal"
            source, layer = (self.tagset or "", "tags") if is_direct else ("upos", "upos")
            pairs = zip(batch.words, batch.found[layer].rows(), strict=True)
            shown = Column.of_rows([map_tags(*pair, source, tagset) for pair in pairs])
        batch.shown["tags"] = shown
        if given := batch.given_rows("tags"):  # Given tags of the model's tagset are mapped too.
            own = set(self._ruled.names)
            others = [[None if tag in own else tag for tag in row] for row in given]
            batch.given["tags"] = Column.of_rows(others)

    def with_entries(self, entries: Mapping[str, str], language: str | None = None) -> Self:
        """Give a tagger whose word list is `entries`, from phrase to tags, if there are any.

        Listed names also match with the case endings of `language`.
        """
        if not entries:
            return self
        keys, has_seen = self.labeller.keys, self.labeller.estimator.has_seen
        return replace(
            self, lexicon=Lexicon(entries, keys, self._listed_rule, has_seen, language=language)
        )

    def _rule(self, label: str) -> Rule | None:
        """Give the constraint for `label`, a tag of the model or a UPOS. None if it is neither."""
        if mask := self.labeller.mask([label]):
            return mask, None
        if label not in UPOS or not self.upos.is_known:
            return None
        anything = bytes([True] * len(self.labels))
        return self.labeller.mask(self.upos.tags_for(label)) or anything, label

    def _listed_rule(self, label: str) -> Rule:
        rule = self._rules[label] or self._rules[label.upper()]
        if rule is None:
            also = ", or a UD tag such as PROPN" if self.upos.is_known else ""
            raise IndicHmmError(
                f"The word list has the tag {label!r:.40}, which the model lacks. "
                f"Use one of {' '.join(self.labels[:60])}{also}. For an entity, use PER, LOC, "
                "ORG, or B- and a label of your own."
            )
        return rule
