"""Decoders, which find label sequences. They see only scores and label numbers, never words."""
