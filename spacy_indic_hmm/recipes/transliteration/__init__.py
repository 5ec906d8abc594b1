"""Build a transliterator from a recipe."""
