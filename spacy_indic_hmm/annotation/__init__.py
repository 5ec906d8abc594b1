"""Tagging by hand in a spreadsheet: export the tokens, then import them with their tags."""
