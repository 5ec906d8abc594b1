"""Scores and experiments for alignment, projection and induction."""
