"""Build a language detector from a recipe."""
