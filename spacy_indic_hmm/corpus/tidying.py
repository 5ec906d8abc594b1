"""Removing invisible characters from labels and headings."""

import unicodedata


def visible(label: str) -> str:
    """Give `label` in NFC, without invisible marks or needless blanks."""
    if not label.isascii():
        if not label.isprintable():  # Recognising a format passes whole lines of prose.
            label = "".join(c for c in label if unicodedata.category(c) != "Cf")
        label = unicodedata.normalize("NFC", label.replace("\ufe0f", ""))
    return " ".join(label.split())
