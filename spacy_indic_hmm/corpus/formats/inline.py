"""A sentence a line: word_TAG, word/TAG or word\\TAG, NLTK's `indian` files, or bare tokens."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from spacy_indic_hmm.corpus.cleaning import Draft, check_length, visible
from spacy_indic_hmm.corpus.formats.cells import only_tags, unspaced
from spacy_indic_hmm.corpus.label_kinds import BIS_CATEGORIES, is_known_tag, may_be_label, share
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.source import Source

SEPARATORS = {"underscore": "_", "slash": "/", "backslash": "\\"}
MARKUP = re.compile(r"\s*</?(?:sentence|corpora)(?:\s[^<>]*)?>\s*", re.IGNORECASE)
_CAPITAL_PARTS = re.compile(r"(?:_{1,2}[A-Z]{1,12}){2,4}$")
_LONGEST_TAG = 60


class TokenSplitter:
    """Parts word and tag, by the habits of the file that `tokens` are from."""

    def __init__(self, separator: str, tokens: Sequence[str]) -> None:
        self._separator = separator
        tags = [visible(token.rpartition(separator)[2]) for token in tokens if separator in token]
        tags = [tag for tag in tags if tag[:1].isalnum()]
        self._capitals = share(lambda tag: tag[0].isupper() and tag.isascii(), tags) > 0.5
        self._categories = _categories(tokens) if separator == "_" else frozenset()

    def split(self, token: str) -> tuple[str, str]:
        """Give the word and the tag. Either may be empty."""
        word, separator, tag = token.rpartition(self._separator)
        tag = visible(tag)
        if not separator or token == separator:
            return token, ""
        if tag and self._capitals and (tag[0].islower() or not may_be_label(tag)):
            return token, ""  # and/or, 1/2
        if self._categories and "_" in word:
            return self._split_compound(f"{word}_{tag}") or (word, tag)
        return word, tag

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
    """Give the first parts of tags such as N_NN. None, in a file whose tags have one part."""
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


def sample_tokens(source: Source) -> list[str]:
    lines = (line for line in source.sample if not MARKUP.fullmatch(line))
    return [token for line in lines for token in line.split()][:2000]


def tagged(pairs: Sequence[tuple[str, str]]) -> Sentence:
    return Sentence([word for word, _ in pairs], tags=[tag for _, tag in pairs])


def read_inline(separator: str, source: Source) -> Iterator[Draft]:
    splitter = TokenSplitter(separator, sample_tokens(source))
    for number, line in enumerate(source.lines(), 1):
        if not MARKUP.fullmatch(line):
            tokens = line.split()
            check_length(len(tokens), source, number)
            pairs = list(map(splitter.split, tokens))
            yield tagged(pairs), [number] * len(pairs)


def read_tokens(source: Source) -> Iterator[Draft]:
    for number, line in enumerate(source.lines(), 1):
        words = line.split()
        yield Sentence(words), [number] * len(words)


def join_tags(separator: str, words: Sequence[str], sentence: Sentence) -> Iterator[str]:
    """Give word_TAG tokens. An unlabelled word ends in the separator, as in NLTK's files."""
    return map(separator.join, zip(unspaced(words), unspaced(only_tags(sentence)), strict=True))


def write_inline(separator: str, sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        yield " ".join(join_tags(separator, sentence.words, sentence)) + "\n"


def write_indian(sentences: Iterable[Sentence]) -> Iterator[str]:
    yield '<Corpora type="Monolingual-POS-TAGGED">\n'
    for number, line in enumerate(write_inline("_", sentences), 1):
        yield f"<Sentence id={number}>\n{line}</Sentence>\n"
    yield "</Corpora>\n"


def write_tokens(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        yield " ".join(unspaced(sentence.words)) + "\n"


def write_text(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        yield " ".join(sentence.text().split()) + "\n"
