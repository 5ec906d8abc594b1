"""Raw text: look-up keys, tokens and sentences."""
