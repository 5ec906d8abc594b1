"""The indic-hmm command: argument parsing and printing."""
