"""Text to sentences of tokens."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise, repeat
from typing import NamedTuple

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.text.boundaries import LAST_CHARACTERS, passage_ends
from spacy_indic_hmm.text.lines import group_lines
from spacy_indic_hmm.text.rules import DEFAULT_RULES, TextRules
from spacy_indic_hmm.text.scanning import ending_in, line_breaks
from spacy_indic_hmm.text.tokens import tokenize

_space_before_a_mark = re.compile(r" (?=[.,;:?!।۔”’)\]])").sub


class Tokens(NamedTuple):
    """One sentence."""

    words: list[str]
    spaces: list[bool]
    """Whether whitespace or the end of the text follows each word."""


def split_sentences(text: str, rules: TextRules = DEFAULT_RULES) -> list[Tokens]:
    """Split `text` into sentences of tokens. `rules` sets line breaks and extra abbreviations."""
    if not isinstance(text, str):
        raise IndicHmmError(f"Expected text as a str, but got {type(text).__name__}.")
    is_one_line = len(lines := text.splitlines()) == 1
    return split_passage(lines[0], rules) if is_one_line else list(stream_sentences(text, rules))


def stream_sentences(lines: Iterable[str], rules: TextRules = DEFAULT_RULES) -> Iterator[Tokens]:
    """Give the sentences of a text that comes as `lines`, holding at most a paragraph in memory.

    `rules` says what a single line break means, and which extra abbreviations there are.
    """
    return chain.from_iterable(map(split_passage, passages(lines, rules), repeat(rules)))


def passages(lines: Iterable[str], rules: TextRules = DEFAULT_RULES) -> Iterator[str]:
    """Join wrapped `lines` into passages, so that no sentence crosses from one into the next.

    `lines` may also be a whole text in one string. `rules.line_breaks` says which lines are joined.
    """
    if not isinstance(lines, str):
        lines = chain.from_iterable(line.splitlines() or [""] for line in lines)
    elif len(lines := lines.splitlines() or [""]) == 1:
        return iter(lines)
    return map(" ".join, group_lines(lines, rules))


def split_passage(passage: str, rules: TextRules = DEFAULT_RULES) -> list[Tokens]:
    """Split one `passage` from `passages` into sentences, with the abbreviations of `rules`."""
    words, spaces = tokenize(passage, rules)
    ends = passage_ends(words, spaces, rules)
    if len(ends) == 1:  # The usual case needs no copies.
        return [Tokens(words, spaces)]
    return [Tokens(words[start:end], spaces[start:end]) for start, end in pairwise([0, *ends])]


def split_passages(
    texts: Iterable[str], rules: TextRules = DEFAULT_RULES
) -> tuple[list[list[str]], list[list[bool]], list[int]]:
    """Do `split_passage` for all `texts`, and give the sentences' words and spaces as two lists.

    The third list has the number of sentences in each text.
    """
    all_words: list[list[str]] = []
    all_spaces: list[list[bool]] = []
    sizes = []
    for text in texts:
        words, spaces = tokenize(text, rules)
        start, ends = 0, passage_ends(words, spaces, rules)
        sizes.append(len(ends))
        for end in ends:
            all_words.append(words[start:end])
            all_spaces.append(spaces[start:end])
            start = end
    return all_words, all_spaces, sizes


def possible_ends(words: Sequence[str]) -> list[int]:
    """Quickly give the indices in `words` of sentence-final marks, and then of line breaks.

    A sentence can end before the last token only after one of these.
    """
    return ending_in(words, LAST_CHARACTERS) + line_breaks(words)


def sentence_ends(words: Sequence[str], rules: TextRules = DEFAULT_RULES) -> list[int]:
    """Give the index after each sentence's last token. `words` may come from any tokenizer.

    Whitespace tokens stay with the sentence before them. Line breaks in such tokens, and
    abbreviations, are treated by `rules` just as in raw text.
    """
    if not (breaks := line_breaks(words)):
        return passage_ends(words, None, rules)
    lines, line_ends = _lines(words, breaks)
    ends: list[int] = []
    start = lines_done = 0
    for group in group_lines(lines, rules):
        lines_done += len(group)
        end = line_ends[lines_done - 1]
        if "".join(group).strip():
            ends += [start + place for place in passage_ends(words[start:end], None, rules)]
            start = end
    return [*ends[:-1], len(words)]


def _line(words: Sequence[str]) -> str:
    """Rebuild a line much as it was typed, because its length tells whether it is wrapped."""
    return _space_before_a_mark("", " ".join(words))


def _lines(words: Sequence[str], breaks: list[int]) -> tuple[list[str], list[int]]:
    """Give the text of each line, and the place after the whitespace that ends it."""
    lines: list[str] = []
    ends: list[int] = []
    start = 0
    for place in breaks:
        if place < start:
            continue
        end = place + 1
        while end < len(words) and words[end].isspace():
            end += 1
        blank_lines = min(1, "".join(words[place:end]).count("\n") - 1)
        lines += [_line(words[start:place]), *[""] * blank_lines]
        ends += [end] * (1 + blank_lines)
        start = end
    return [*lines, _line(words[start:])], [*ends, len(words)]
