"""Words and features as 64-bit keys, and the tables and vector sums that work on them."""
