"""Parsers learned from tag sequences alone (Klein and Manning 2004)."""
