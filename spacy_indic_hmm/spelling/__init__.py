"""Spell a word in another script: in roman letters, or in another Indian language's script."""
