"""Decoders. They see scores and label numbers, never words."""
