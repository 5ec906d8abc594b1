"""The one record that every reader gives and every writer and task takes."""

from dataclasses import dataclass

Labels = list[str | None]
"""One label a word; None where a word has none."""


@dataclass(slots=True)
class Sentence:
    """Words, and the layers of labels that are known. A layer is as long as `words`."""

    words: list[str]
    tags: Labels | None = None
    """The corpus's own tagset (XPOS). None if the corpus has only UPOS."""
    upos: Labels | None = None
    """As the corpus has it, so not always valid UD."""
    langs: Labels | None = None
    chunks: Labels | None = None
    """BIO (IOB2)."""
    heads: list[int | None] | None = None
    """Counted from 1, with 0 for the root."""
    deprels: Labels | None = None
    confidence: list[float] | None = None
    """The probability of each predicted tag."""
    spaces: list[bool] | None = None
    """Whether a space follows each word."""
