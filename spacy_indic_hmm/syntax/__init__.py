"""First trees without a treebank: alignment, projection and induction (experimental)."""
