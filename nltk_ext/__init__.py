"""NLTK's interfaces to spacy-indic-hmm."""
