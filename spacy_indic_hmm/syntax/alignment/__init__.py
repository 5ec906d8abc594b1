"""Word links between English sentences and their translations."""
