"""What follows from a word's ending and class: its lemma and its features."""
