"""Give tagged text lemmas and morphological features, from paradigms and rules of agreement."""
