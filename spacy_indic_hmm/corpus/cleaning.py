"""The cleaning that every sentence gets after it is read, whatever the file's format."""

from collections.abc import Sequence

from spacy_indic_hmm.chunk_encodings import ENCODINGS, PLACEMENTS
from spacy_indic_hmm.corpus import chunks
from spacy_indic_hmm.corpus.entities import mended_entity
from spacy_indic_hmm.corpus.features import NO_FEATURES
from spacy_indic_hmm.corpus.labels import Labels
from spacy_indic_hmm.corpus.layers import LAYERS, SpanLayer
from spacy_indic_hmm.corpus.lemmas import without_stand_ins
from spacy_indic_hmm.corpus.problems import (
    BAD_CHUNKS,
    MAX_LABEL_CHARACTERS,
    MAX_LABELS,
    MAX_SENTENCE_WORDS,
    NO_TAG,
    NO_WORD,
)
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.corpus.tagsets import UPOS
from spacy_indic_hmm.corpus.tidying import visible

_ENOUGH_TO_TELL = 1000
_SPAN_SPELLINGS = [
    (encoding, place)
    for encoding in ENCODINGS
    for place in PLACEMENTS
    if place == "every" or not encoding.endswith("1")
]

Draft = tuple[Sentence, Sequence[int]]
"""A sentence as the file has it, before cleaning, and the line number of each word."""


def check_length(words: int, source: Source, line: int) -> None:
    """Raise an error at `line` of `source` if a sentence's number of `words` is over the limit."""
    if words > MAX_SENTENCE_WORDS:
        cause = f"the sentence is over the limit of {MAX_SENTENCE_WORDS:,} words."
        raise source.error(line, f"{cause} Mark where sentences end.")


def _features(feats: Labels) -> Labels | None:
    """Give None if no word has a morphological feature: the sentence was not annotated for them."""
    if not set(feats) - {None, "", NO_FEATURES}:
        return None
    return [NO_FEATURES if one == "" else one for one in feats] if "" in feats else feats


class Cleaner:
    """Cleans the sentences of one file, `source`, and reports their flaws to it."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._layers = [layer for layer in LAYERS.values() if layer.is_closed]
        self._labels: dict[str, dict[str | None, str | None]] = {
            layer.name: {None: None} for layer in self._layers
        }
        # For each layer of spans, the encodings that all sentences so far agree with.
        self._spellings = {layer.name: _SPAN_SPELLINGS for layer in self._layers}

    def clean(self, sentence: Sentence, lines: Sequence[int]) -> Sentence:
        """Tidy the labels of `sentence`, convert its spans to BIO, and drop rows without a word.

        `lines` has each word's line number, for messages. The given sentence is modified, but use
        the result, which is a copy if rows were dropped.
        """
        check_length(len(lines), self._source, lines[0])
        present = [layer for layer in self._layers if sentence.get(layer.name) is not None]
        tidy = {one.name: self._tidy(one.name, sentence.get(one.name), lines) for one in present}
        self._note_unlabelled(sentence.words, tidy, lines)
        for layer in present:
            labels = tidy[layer.name] if any(tidy[layer.name]) else None
            is_spans = labels and isinstance(layer, SpanLayer)
            sentence.set(
                layer.name,
                self._to_bio(layer.name, tidy[layer.name], lines) if is_spans else labels,
            )
        sentence.lemmas = sentence.lemmas and without_stand_ins(sentence.words, sentence.lemmas)
        sentence.feats = sentence.feats and _features(sentence.feats)
        if all(sentence.words):
            return sentence
        for word, line in zip(sentence.words, lines, strict=True):
            if not word:
                self._source.note(NO_WORD, line)
        return sentence.select([index for index, word in enumerate(sentence.words) if word])

    def _tidy(self, layer: str, labels: Labels, lines: Sequence[int]) -> Labels:
        known = self._labels[layer]
        try:
            return list(map(known.__getitem__, labels))
        except KeyError:
            pass
        for label, line in zip(labels, lines, strict=True):
            if label is not None and label not in known:
                self._check(layer, label, line)
                tidy = visible(label)
                if layer == "upos" and tidy.upper() in UPOS:
                    tidy = tidy.upper()
                elif layer == "entities":
                    tidy = mended_entity(tidy)
                known[label] = None if tidy in ("", "_") else tidy
        return list(map(known.__getitem__, labels))

    def _check(self, layer: str, label: str, line: int) -> None:
        if len(label) > MAX_LABEL_CHARACTERS:
            cause = f"a label is over the limit of {MAX_LABEL_CHARACTERS} characters."
        elif layer == "entities" and label.isdecimal() and label != "0":
            cause = f"the label {label} is a number."
            cure = "Name all the numbers in order, as in --labels O,B-PER,I-PER."
            raise self._source.error(line, f"{cause} {cure}")
        elif len(self._labels[layer]) > MAX_LABELS:
            cause = f"over the limit of {MAX_LABELS:,} different labels in {layer}."
        else:
            return
        raise self._source.error(line, f"{cause} Check --from and --columns.")

    def _note_unlabelled(
        self, words: list[str], tidy: dict[str, Labels], lines: Sequence[int]
    ) -> None:
        """Count the words that lack a tag or, in a corpus without tags, any label."""
        layers = [tidy[name] for name in ("tags", "upos") if name in tidy] or [*tidy.values()]
        if layers and all(None in layer for layer in layers):
            for word, line, *labels in zip(words, lines, *layers, strict=True):
                if word and not any(labels):
                    self._source.note(NO_TAG, line)

    def _to_bio(self, layer: str, labels: Labels, lines: Sequence[int]) -> Labels:
        if self._spellings[layer] == [("bio", "every")] and chunks.is_bio(labels):
            return labels
        spans = chunks.decode(labels)
        faults = {}
        for way in self._spellings[layer]:
            faults[way] = chunks.first_fault(labels, spans, *way)
            if faults[way] is None and len(labels) > _ENOUGH_TO_TELL:
                break
        if None in faults.values():
            self._spellings[layer] = [way for way, fault in faults.items() if fault is None]
        else:
            self._source.note(BAD_CHUNKS, lines[max(fault or 0 for fault in faults.values())])
        bio = chunks.encode(spans, len(labels))
        return [old and new for old, new in zip(labels, bio, strict=True)]
