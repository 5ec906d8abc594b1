"""Word vectors and clusters from unlabelled text."""
