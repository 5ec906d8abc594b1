"""Predicting the next word. See docs/next-word.md."""
