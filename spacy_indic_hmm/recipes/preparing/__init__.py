"""Turn a recipe's corpora into training examples: read, clean, sample, label and hold out."""
