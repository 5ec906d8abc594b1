"""Changes to the labels of a stream of sentences."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from spacy_indic_hmm.corpus.chunks import decode, encode
from spacy_indic_hmm.corpus.problems import CorpusError, CorpusWarning
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.tagsets import TAGSETS, detect_tagset, map_tags

_BATCH = 1000


def drop_chunk_labels(sentence: Sentence) -> Sentence:
    """Give `sentence` with its chunk boundaries but no phrase labels: B-NP becomes B."""
    if sentence.chunks is None:
        return sentence
    bare = encode(decode(sentence.chunks), len(sentence.words), labelled=False)
    return replace(sentence, chunks=list(bare))


def change_tagset(
    sentences: Iterable[Sentence],
    target: str,
    source: str | None = None,
    *,
    strict: bool = False,
    keep_tags: bool = False,
) -> Iterator[Sentence]:
    """Give copies of `sentences` with their tags mapped to the tagset `target`.

    If the target is "upos", the `upos` layer is filled too. With `keep_tags`, the `tags` layer
    stays as it was, so only `upos` can change. A tag with no equivalent is dropped with a warning,
    or with `strict` refused.

    `source` names the sentences' tagset. Without it, the tagset is detected for each 1,000
    sentences. A sentence with tags outside that tagset, as from a second corpus, is mapped from the
    tagset detected for that sentence alone.
    """
    unmapped: Counter[str] = Counter()
    rest = iter(sentences)
    while batch := list(islice(rest, _BATCH)):
        usual = source or detect_tagset(tag for one in batch for tag in one.tags or ())
        for sentence in batch:
            mapped = _map(sentence, target, usual, fixed=source is not None)
            pairs = zip(sentence.tags or sentence.upos or (), mapped.tags or (), strict=False)
            unmapped.update(old for old, new in pairs if old and not new)
            if strict and unmapped:
                raise CorpusError(
                    f"The tag {next(iter(unmapped))!r} has no equivalent in {target}."
                )
            yield replace(mapped, tags=sentence.tags) if keep_tags else mapped
    if unmapped:
        common = ", ".join(f"{tag} ({count:,})" for tag, count in unmapped.most_common(5))
        message = f"Tags with no equivalent in {target} were left out, {unmapped.total():,} in all"
        message += f": {common}."
        warnings.warn(message, CorpusWarning, stacklevel=2)


def _map(sentence: Sentence, target: str, source: str | None, fixed: bool) -> Sentence:
    words, tags = sentence.words, sentence.tags
    # A corpus's own UPOS is better than any that we could derive from its other tags.
    from_upos = not fixed and (target in ("upos", "universal") or not source)
    if sentence.upos and (from_upos or not tags):
        mapped = map_tags(words, sentence.upos, "upos", target)
    elif not tags:
        return sentence
    else:
        mapped = map_tags(words, tags, source, target) if source else [None] * len(words)
        if not fixed and mapped.count(None) > tags.count(None):
            source = detect_tagset(tags) or source
            if source is None:
                raise CorpusError(
                    f"Cannot tell the tagset of {' '.join(filter(None, tags[:8]))}. "
                    f"Name it with --from-tagset: {', '.join(TAGSETS)}."
                )
            mapped = map_tags(words, tags, source, target)
    return replace(sentence, tags=mapped, upos=mapped if target == "upos" else sentence.upos)
