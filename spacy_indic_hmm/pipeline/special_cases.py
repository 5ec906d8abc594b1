"""A user's own rules for tokenizing certain strings, as in spaCy's `add_special_case`."""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import Any

from spacy.attrs import NORM, ORTH

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.text.marks import FINAL_MARKS

_NAMES = {ORTH: "ORTH", NORM: "NORM"}

Case = list[dict[str, str]]
"""How one string is tokenized: for each token, its ORTH and perhaps its NORM."""


def checked_case(string: str, tokens: Iterable[Mapping[Any, str]]) -> Case:
    """Check that `tokens`, each a dict with an ORTH and perhaps a NORM, spell `string` exactly.

    The dicts' keys may be attribute names or spaCy's ids. In the result they are names.
    """
    case = [{_NAMES.get(key, str(key).upper()): v for key, v in token.items()} for token in tokens]
    is_typed = all(isinstance(value, str) and value for token in case for value in token.values())
    if not is_typed or any(token.keys() - {"NORM"} != {"ORTH"} for token in case):
        raise IndicHmmError(
            f"Each token of {string!r:.40} needs an ORTH, and may have only a NORM."
        )
    if not case or "".join(token["ORTH"] for token in case) != string:
        raise IndicHmmError(f"The tokens of a special case must spell {string!r:.40} exactly.")
    return case


def apply_cases(
    cases: Mapping[str, Case], longest: int, words: list[str], spaces: list[bool], starts: list[int]
) -> tuple[list[str], list[bool], list[int], dict[int, str]]:
    """Retokenize each run of whole `words` whose text is a key of the special `cases`.

    `longest` is the length of the longest key. `spaces` says whether a space follows each word, and
    `starts` has the index of each sentence's first word. The result is the new words, spaces and
    sentence starts, and any norms by word index.
    """
    pieces = [word + " " * space for word, space in zip(words, spaces, strict=True)]
    text, offsets, firsts = "".join(pieces), [0, *accumulate(map(len, pieces))], set(starts)
    new: tuple[list[str], list[bool], list[int], dict[int, str]] = [], [], [], {}
    place = 0
    while place < len(words):
        case, end, last = [{"ORTH": words[place]}], place + 1, place
        while last < len(words) and offsets[last] - offsets[place] < longest:
            if found := cases.get(text[offsets[place] : offsets[last] + len(words[last])]):
                case, end = found, last + 1
            last += 1
        if end > place + 1 and case[-1]["ORTH"].strip(FINAL_MARKS):
            firsts.discard(end)  # The mark that ended a sentence is now part of a word.
        new[2].extend([len(new[0])] * (place in firsts))
        new[3].update((len(new[0]) + i, t["NORM"]) for i, t in enumerate(case) if "NORM" in t)
        new[0].extend(token["ORTH"] for token in case)
        new[1].extend([*[False] * (len(case) - 1), spaces[end - 1]])
        place = end
    return new
