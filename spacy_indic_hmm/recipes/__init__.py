"""Build models from recipes: clean several corpora, add synthetic text, train, and score."""
