"""Make new training text from labelled text: code-mixed, romanized, or with entities replaced."""
