"""Words with their tags attached, as in word_TAG or word<TAG>, and lines of bare tokens."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from spacy_indic_hmm.corpus.cleaning import Draft, check_length
from spacy_indic_hmm.corpus.formats.cells import only_tags, unspaced
from spacy_indic_hmm.corpus.formats.records import MARKUP, IsLabelled, records
from spacy_indic_hmm.corpus.guessing.labels import (
    BIS_CATEGORIES,
    are_entities,
    is_known_tag,
    may_be_label,
    share,
)
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.corpus.tidying import visible

SEPARATORS = {"underscore": "_", "slash": "/", "backslash": "\\", "bar": "|", "angle": "<"}
_ANGLED = re.compile(r"<([^<>]{0,60})>")
_CAPITAL_PARTS = re.compile(r"(?:_{1,2}[A-Z]{1,12}){2,4}$")
_LONGEST_TAG = 60
_SAMPLE_TOKENS = 2000


class TokenSplitter:
    """Splits tokens such as word_TAG into word and tag at `separator`, one of `SEPARATORS`.

    `tokens` are a sample of the file. They show whether its tags are in capitals, and whether the
    tags have several parts, as N_NN has.
    """

    def __init__(self, separator: str, tokens: Sequence[str]) -> None:
        self.separator = separator
        tags = [visible(token.rpartition(separator)[2]) for token in tokens if separator in token]
        tags = [tag for tag in tags if tag[:1].isalnum()]
        self._capitals = share(lambda tag: tag[0].isupper() and tag.isascii(), tags) > 0.5
        self._categories = _categories(tokens) if separator == "_" else frozenset()

    def sentence(self, tokens: Sequence[str]) -> Sentence:
        """Split `tokens` into a sentence of words and tags. A word or its tag may be empty.

        With angle brackets, one token may hold several words.
        """
        if self.separator != "<":
            pairs = list(map(self._split, tokens))
            return Sentence([word for word, _ in pairs], [tag for _, tag in pairs])
        pieces = [list(self._split_angled(token)) for token in tokens]
        spaces = [place == len(own) for own in pieces for place in range(1, len(own) + 1)]
        words, tags = ([piece[side] for own in pieces for piece in own] for side in (0, 1))
        return Sentence(words, list(tags), spaces=None if all(spaces) else spaces)

    def tagged_share(self, tokens: Sequence[str]) -> float:
        """Give the fraction of `tokens` that are a word with a tag, and not a URL or a bare tag."""

        def is_tagged(token: str) -> bool:
            sentence = self.sentence([token])
            word, tag = sentence.words[0], (sentence.tags or [""])[0] or ""
            return bool(
                word and may_be_label(tag) and "://" not in word and not is_known_tag(token)
            )

        return share(is_tagged, tokens)

    def _is_part_of_word(self, tag: str) -> bool:
        """In a file whose tags are in capitals, and/or and 1/2 are whole words without a tag."""
        return bool(tag) and self._capitals and (tag[0].islower() or not may_be_label(tag))

    def _split(self, token: str) -> tuple[str, str]:
        word, separator, tag = token.rpartition(self.separator)
        tag = visible(tag)
        if not separator or token == separator or self._is_part_of_word(tag):
            return token, ""
        if self._categories and "_" in word:
            return self._split_compound(f"{word}_{tag}") or (word, tag)
        return word, tag

    def _split_angled(self, token: str) -> Iterator[tuple[str, str]]:
        start = 0
        for found in _ANGLED.finditer(token):
            if found.start() > start and not self._is_part_of_word(tag := visible(found[1])):
                yield token[start : found.start()], tag
                start = found.end()
        if start < len(token):
            yield token[start:], ""

    def _split_compound(self, token: str) -> tuple[str, str] | None:
        parts = _CAPITAL_PARTS.search(token, max(1, len(token) - _LONGEST_TAG))
        start = parts.start() if parts else -1
        while start >= 0:
            category, _, rest = token[start + 1 :].partition("_")
            if rest and category in self._categories:
                return token[:start], token[start + 1 :]
            start = token.find("_", start + 1)
        return None


def _categories(tokens: Sequence[str]) -> frozenset[str]:
    """Give the first parts of compound tags, such as the N of N_NN.

    For a file whose tags have one part, give only PART and PRON.
    """
    ends = Counter[str]()
    compounds = 0
    for token in set(map(visible, tokens)):
        if parts := _CAPITAL_PARTS.search(token, max(1, len(token) - _LONGEST_TAG)):
            pieces = [piece for piece in parts[0].split("_") if piece]
            ends[pieces[0]] += 1
            compounds += is_known_tag("_".join(pieces[-2:])) or pieces[0] in BIS_CATEGORIES
    common = {category for category, count in ends.items() if count >= 3}
    if max(compounds, sum(ends[category] for category in common)) * 5 < len(set(tokens)):
        return frozenset({"PART", "PRON"})  # PART_NEG and PRON_WH extend UPOS.
    return BIS_CATEGORIES | common


def best_splitter(samples: dict[str, list[str]]) -> TokenSplitter | None:
    """Give the splitter that finds tags on most tokens, or None if none does on at least half.

    `samples` maps each candidate separator to the tokens to try it on.
    """
    splitters = [TokenSplitter(separator, tokens) for separator, tokens in samples.items()]
    shares = {one: one.tagged_share(samples[one.separator]) for one in splitters}
    able = [one for one in splitters if shares[one] >= 0.5]
    # घर/N_NN also ends in _NN, so any other separator wins a close race with the underscore.
    return max(able, key=lambda one: shares[one] - 0.2 * (one.separator == "_"), default=None)


def _has_tags(separator: str) -> IsLabelled:
    """Make a test of whether a text has a tag after `separator`. The id health_news_01 has none."""
    tag = r"(?:[A-Z]|[a-z][a-z_]{0,30}+(?![0-9]))"
    return re.compile(rf"\S{re.escape(separator)}[^\w\s]?{tag}").search


def _sample_tokens(source: Source, separator: str) -> list[str]:
    texts = (record.text for record in records(source.excerpt(), _has_tags(separator)))
    return [token for text in texts for token in text.split()][:_SAMPLE_TOKENS]


def format_of(source: Source) -> str | None:
    """Name the format in which at least half of the first tokens of `source` have a tag, if any."""
    lines = [line for line in source.sample if MARKUP.sub("", line).strip()]
    common = [s for s in SEPARATORS.values() if sum(s in line for line in lines) * 4 >= len(lines)]
    splitter = best_splitter({one: _sample_tokens(source, one) for one in common})
    name = next(
        (n for n, one in SEPARATORS.items() if splitter and one == splitter.separator), None
    )
    return "indian" if name == "underscore" and any(map(MARKUP.match, source.sample)) else name


def read_inline(separator: str, source: Source) -> Iterator[Draft]:
    """Read the sentences of `source`, whose tokens have `separator` between word and tag.

    A token may also end in an entity label, as in word|tag|entity.
    """
    sample = _sample_tokens(source, separator)
    splitter = TokenSplitter(separator, sample)
    inner = _inner_splitter(splitter, sample)
    [format] = (name for name, own in SEPARATORS.items() if own == separator)
    for line, name, text in records(source, _has_tags(separator), format):
        tokens = text.split()
        check_length(len(tokens), source, line)
        sentence = splitter.sentence(tokens)
        if inner:
            sentence = replace(inner.sentence(sentence.words), entities=sentence.tags)
        sentence.id = name
        yield sentence, [line] * len(sentence.words)


def _inner_splitter(splitter: TokenSplitter, tokens: Sequence[str]) -> TokenSplitter | None:
    """Give the splitter for what is left of word|tag|entity once its entity is cut off."""
    sample = splitter.sentence(tokens)
    if splitter.separator == "<" or not are_entities(list(filter(None, sample.tags or ()))):
        return None
    inner = TokenSplitter(splitter.separator, sample.words)
    return inner if inner.tagged_share(sample.words) > 0.8 else None


def read_tokens(source: Source) -> Iterator[Draft]:
    """Read each line of `source` as a sentence of unlabelled words, separated by whitespace."""
    for number, line in enumerate(source.lines(), 1):
        words = line.split()
        yield Sentence(words), [number] * len(words)


def join_tags(separator: str, sentence: Sentence) -> Iterator[str]:
    """Give each word of `sentence` joined to its tag by `separator`, as in word_TAG.

    An unlabelled word ends in the separator, as in NLTK's files. The separator < gives word<TAG>.
    """
    pairs = zip(unspaced(sentence.words), unspaced(only_tags(sentence)), strict=True)
    return (f"{w}<{t}>" for w, t in pairs) if separator == "<" else map(separator.join, pairs)


def write_inline(separator: str, sentences: Iterable[Sentence]) -> Iterator[str]:
    """Give one line for each of `sentences`, with `separator` between each word and its tag."""
    for sentence in sentences:
        yield " ".join(join_tags(separator, sentence)) + "\n"


def write_indian(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Give `sentences` as in NLTK's `indian` corpus: word_TAG lines in <Sentence> elements."""
    yield '<Corpora type="Monolingual-POS-TAGGED">\n'
    for number, line in enumerate(write_inline("_", sentences), 1):
        yield f"<Sentence id={number}>\n{line}</Sentence>\n"
    yield "</Corpora>\n"


def write_tokens(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Give one line for each of `sentences`: its words, separated by spaces."""
    for sentence in sentences:
        yield " ".join(unspaced(sentence.words)) + "\n"


def write_text(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Give one line for each of `sentences`: its text, with spaces only where it had them."""
    for sentence in sentences:
        yield " ".join(sentence.text().split()) + "\n"
