"""Scores, folds, experiments and reports."""
