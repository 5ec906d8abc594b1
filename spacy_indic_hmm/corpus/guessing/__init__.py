"""Guessing a table's delimiter, headings and column roles from its first lines."""
