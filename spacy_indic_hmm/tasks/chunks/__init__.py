"""The phrase chunker, and the heads and noun phrases of its chunks."""
