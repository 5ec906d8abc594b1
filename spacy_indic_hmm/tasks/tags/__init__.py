"""The part-of-speech tagger, with its map to UPOS and the user's word list."""
