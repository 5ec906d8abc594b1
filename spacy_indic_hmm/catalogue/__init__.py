"""The corpora that recipes and experiments draw on: their terms, files and checksums."""
