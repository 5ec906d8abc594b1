"""The tagger, the language identifier and the chunker, and the file that holds them."""
