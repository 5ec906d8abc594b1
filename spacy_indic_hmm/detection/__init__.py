"""Find the language of a text. docs/languages.md describes the method."""
