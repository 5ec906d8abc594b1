from spacy.tokens import Doc
from spacy.vocab import Vocab

def new_doc(vocab: Vocab, words: list[str], spaces: list[bool], starts: list[int]) -> Doc: ...
