"""Parsing without a treebank: word alignment, projection and induction (experimental)."""
