"""What the tags of the Brown corpus mean in Universal Dependencies."""

import re

from spacy_indic_hmm.corpus.tagsets.words import ENGLISH_SUBORDINATORS

_BROWN = {
    re.compile(tags): upos
    for upos, tags in {
        "AUX": r"be.*|md.*|(do|hv)[dz]?\*",
        "DET": "at|dt[ix]|ab[nx]",
        "PRON": r"pp.*|pn.*|wp.*|ex",
        "PROPN": r"nps?\$?",
        "NOUN": r"n[nr]s?\$?",
        "VERB": "vb.?|hv[gn]",
        "ADJ": "jj.?|od",
        "ADV": "rb.?|ql.?|rn|wrb",
        "ADP": "in",
        "NUM": "cd",
        "CCONJ": "cc",
        "PART": r"to|\*",
        "INTJ": "uh",
        "PUNCT": "[.,:()'`]+|--",
    }.items()
}


def brown_upos(word: str, tag: str) -> str | None:
    """Give the UD tag of `word` from its Brown `tag`. A contraction gets its first word's tag.

    Give None where the Brown tag does not decide, as for words in titles.
    """
    if "-tl" in tag and not tag.startswith("np"):
        return None
    if tag == "cs":
        return "SCONJ" if word in ENGLISH_SUBORDINATORS else None
    bare = re.sub(r"\+.*|-(tl|hl|nc)", "", tag)
    return next((upos for tags, upos in _BROWN.items() if tags.fullmatch(bare)), None)
