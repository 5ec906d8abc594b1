"""`indic-hmm experiment`: from a config file to tables. See docs/research/experiments.md."""
