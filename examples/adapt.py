"""Adapt the Hinglish model to a shop's chats, with a few corrected sentences and a word list."""

from nltk.tag import str2tuple, tuple2str

from nltk_ext import HMMTagger, word_tokenize

# Model-labelled, for the example. Real use needs a couple of hundred different sentences.
CORRECTED = """
Meesho/PROPN se/ADP order/NOUN kiya/VERB
Meesho/PROPN ka/ADP refund/NOUN nahi/PART aaya/VERB
COD/NOUN available/ADJ hai/AUX kya/PART
parcel/NOUN Meesho/PROPN ne/ADP bheja/VERB
"""
sentences = [list(map(str2tuple, line.split())) for line in CORRECTED.strip().splitlines()]

base = HMMTagger.load("hi_en")
HMMTagger.train(sentences, base=base, lexicon={"surf excel": "PROPN"}).save("shop.hmm")
adapted = HMMTagger.load("shop.hmm")

words = word_tokenize("Meesho se surf excel mangaya")
print("before:", *map(tuple2str, base.tag(words)))
print("after:", *map(tuple2str, adapted.tag(words)))
print("licence:", adapted.card["licence"])
