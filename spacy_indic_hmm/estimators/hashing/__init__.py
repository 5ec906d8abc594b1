"""Words and CRF features as 64-bit hashes, with the hash tables and vector sums that use them."""
