"""Spell a word in another script. docs/transliteration.md describes the method."""
