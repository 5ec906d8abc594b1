"""Where sentences end in a list of tokens."""

import re
from collections.abc import Sequence

from spacy_indic_hmm.text.abbreviations import URDU_STOP, is_abbreviation, is_urdu_initials
from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.kinds import kind
from spacy_indic_hmm.text.marks import DANDAS, FINAL_MARKS, OTHER_TERMINALS
from spacy_indic_hmm.text.patterns import LETTER_FACES
from spacy_indic_hmm.text.rules import TextRules
from spacy_indic_hmm.text.scanning import ending_in

_SELECTORS = "\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}"
"""These follow ‼ and ⁉, to choose between the punctuation mark and the emoji."""
LAST_CHARACTERS = FINAL_MARKS + _SELECTORS
_LAST_CHARACTERS = frozenset(LAST_CHARACTERS)
_SURE_MARKS = frozenset(FINAL_MARKS) - set(".…")
_GLUED_MARKS = frozenset(DANDAS + OTHER_TERMINALS)
_OPENER_OF = {"”": "“", "’": "‘", "»": "«", ")": "(", "]": "[", "}": "{"} | {
    quote: quote for quote in ('"', "'", "''", "&quot;")
}
_QUOTE_OPENERS = frozenset(_OPENER_OF.values()) - set("([{")
_LONGEST_QUOTE = 120
_LONGEST_REPORT = 6

_LEAD_INS = frozenset({",", ":", "-", "--", ":-", "—", "–", "कि", "की", "ki", "that"})
_RUN_ONS = frozenset(
    fold(
        ", ; : कहकर कहते कहता कहती पूछकर सुनकर का की के को से में पर ने वाला वाली वाले जैसे नामक "
        "असे असं असा अशी म्हणून म्हणत বলে అని என்று"
    ).split()
)
"""Tokens that cannot begin a sentence after a quotation, so the sentence runs on."""
_POSTPOSITIONS = frozenset({"का", "के", "को", "में", "से", "ने", "मध्ये", "मधील", "नुसार", "च्या"})
_section_number = re.compile(r"[1-9]\d?(?:\.[1-9]\d?)+").fullmatch
_speech_verb = re.compile(
    "(?:कहा|कहती|कहता|पूछा|बोला|बोली|बोले|said|asked|replied|kaha|bola|boli)$"
    "|म्हणाल|विचारल|বলল|বললে|అన్నా|అడిగా"
).match


def _is_final(word: str) -> bool:
    return bool(word) and _LAST_CHARACTERS.issuperset(word)


def _is_full_word(word: str) -> bool:
    return word.isidentifier() and not is_abbreviation(word)


class _Passage:
    """A passage's tokens and, if that is known, whether a space follows each token."""

    def __init__(self, words: Sequence[str], spaces: Sequence[bool] | None) -> None:
        self.words, self.spaces = words, spaces

    def word(self, place: int) -> str:
        return self.words[place] if 0 <= place < len(self.words) else ""

    def end_after(self, start: int, mark: int) -> tuple[int, bool]:
        """Give the index after the token `mark` and the closing quotes, emoji etc. that follow it.

        Also give whether the sentence that began at index `start` ends there.
        """
        if not self._is_a_stop(start, mark):
            return mark + 1, False
        end, closer = mark + 1, None
        while end < len(self.words):
            if self._closes(end):
                closer = end
            elif not (trailing := self._trailing(end)):
                break
            else:
                end += trailing - 1
            end += 1
        following = self.word(end)
        if following in (",", ";", ":"):
            return end, False
        if self.words[mark].endswith(("..", "…")) and not self.words[mark].strip(".…"):
            return end, following[:1].isupper()
        if closer is not None and self._runs_on(start, mark, closer, end):
            return end, False
        return self._after_last_tags(end), True

    def _is_a_stop(self, start: int, mark: int) -> bool:
        word, before = self.words[mark], self.word(mark - 1)
        if word != ".":
            # Other tokenizers may leave a danda attached to the word before it.
            on_its_word = word[-1] in _GLUED_MARKS and word[0].isalpha()
            return not self._is_urdu_initial(mark) if on_its_word else _is_final(word)
        if before.isdecimal():
            numbers_an_item = mark - 1 == start and len(before) <= 3
            cut_decimal = not before.isascii() and self.word(mark + 1).isdecimal()
            return not (numbers_an_item or cut_decimal or self.word(mark + 1) in _POSTPOSITIONS)
        if "." in before and _section_number(fold(before)):
            # Only a capital shows that such a number was a decimal at the end of a sentence.
            return mark - 1 > start and self.word(mark + 1)[:1].isupper()
        return not is_abbreviation(before.rpartition(".")[2])

    def _is_urdu_initial(self, place: int) -> bool:
        before, word, after = map(self.word, range(place - 1, place + 2))
        in_a_row = URDU_STOP in word[:-1] or is_urdu_initials(before) or is_urdu_initials(after)
        return in_a_row and is_urdu_initials(word)

    def _closes(self, place: int) -> bool:
        word = self.words[place]
        if _OPENER_OF.get(word) != word:
            return word in _OPENER_OF
        if self.spaces and self.spaces[place - 1] != self.spaces[place]:
            return self.spaces[place]
        return self.words[max(0, place - _LONGEST_QUOTE) : place].count(word) % 2 == 1

    def _trailing(self, place: int) -> int:
        """Count the tokens here that stay with the sentence before: 😂, ॥ १ ॥, [2]."""
        word = self.words[place]
        if _is_final(word) or word.isspace() or kind(word) == "emoji":
            return 1
        if word.isdecimal() and self.word(place + 1) == self.words[place - 1] in ("॥", "।।", "||"):
            return 2
        cited = word == "[" and self.word(place + 1).isdecimal() and self.word(place + 2) == "]"
        return 3 if cited else 0

    def _after_last_tags(self, end: int) -> int:
        """Hashtags and addresses at the very end are no sentence of their own."""
        for place in range(end, len(self.words)):
            if kind(self.words[place]) not in ("hashtag", "url", "mention", "emoji"):
                return end
        return len(self.words)

    def _runs_on(self, start: int, mark: int, closer: int, end: int) -> bool:
        """Whether a quotation or bracket that ends in a mark is part of a longer sentence."""
        following, opener = self.word(end), _OPENER_OF[self.words[closer]]
        if following in _QUOTE_OPENERS:
            return False
        earlier = range(closer - 1, max(-1, closer - _LONGEST_QUOTE), -1)
        opened = next((place for place in earlier if self.words[place] == opener), None)
        if opener not in _QUOTE_OPENERS:
            return opened is not None and opened > start and self.words[mark] not in DANDAS
        if fold(following) in _RUN_ONS:
            return True
        lead_in = self.word(opened - 1) if opened and opened != start else ""
        if lead_in in _LEAD_INS or _speech_verb(lead_in):
            return False
        return self.words[mark][-1] in "?!؟" or self._reports_speech(end)

    def _reports_speech(self, start: int) -> bool:
        """Whether a short clause such as "उसने कहा।" begins here."""
        for place in range(start, start + _LONGEST_REPORT):
            if _is_final(self.word(place)):
                return any(map(_speech_verb, self.words[start:place]))
        return False


def _outside_abbreviations(marks: list[int], words: Sequence[str], rules: TextRules) -> list[int]:
    """Drop the marks inside the user's abbreviations, which another tokenizer may have split."""
    inside = {place for span in rules.abbreviation_spans(words) for place in range(*span)}
    return [mark for mark in marks if mark not in inside]


def passage_ends(
    words: Sequence[str], spaces: Sequence[bool] | None, rules: TextRules
) -> list[int]:
    """Give the index after each sentence's last token in `words`. Line breaks are not considered.

    `spaces` says whether a space follows each token, which tells opening quotes from closing ones,
    or is None if that is unknown. Of the `rules`, only the abbreviations apply.
    """
    ends: list[int] = []
    start = reached = 0
    marks = ending_in(words, LAST_CHARACTERS)
    for mark in _outside_abbreviations(marks, words, rules) if rules.abbreviations else marks:
        if mark < reached or mark + 1 == len(words):
            continue
        word, following = words[mark], words[mark + 1]
        sure = word in _SURE_MARKS or (word == "." and _is_full_word(words[mark - 1]))
        if (
            sure
            and following.isidentifier()
            and following[0] != "_"
            and following not in LETTER_FACES
        ):
            reached, stops = mark + 1, True  # By far the commonest case.
        else:
            reached, stops = _Passage(words, spaces).end_after(start, mark)
        if stops:
            ends.append(start := reached)
    if start < len(words):
        ends.append(len(words))
    return ends
