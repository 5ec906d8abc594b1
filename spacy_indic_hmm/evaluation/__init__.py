"""Evaluation against a gold corpus: scores, cross-validation, significance tests and reports."""
