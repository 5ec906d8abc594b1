"""Lemmas and morphological features, predicted from a word's ending and its part of speech."""
