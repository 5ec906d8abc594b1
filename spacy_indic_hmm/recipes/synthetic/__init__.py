"""Make new training text from labelled text: mixed, romanized, or with other names in it."""
