"""Each task's named sets of feature templates. `estimators/features/templates.py` parses them."""

# Toutanova and others' tagger, as Pimpale and Patel (2015, section 3.1) set it up:
# words(-2,2), order(1), prefix(6), suffix(6), unicodeshapes(1). Transitions supply order(1).
_STANFORD = "bias[0] word[-2:2] prefix1:6[0] suffix1:6[0] shape[-1:1]"

_WORD_FORM = """
    bias[0] word[0] spelling[-2:2] prefix1:6[0] suffix1:6[0] shape[-1:1] length[0] kind[0]
    skeleton[0] grams[0]
"""
_LANGUAGES = """
    lang[-1:1] lang[-1]+lang[0]+lang[1] lang[0]+spelling[0] lang[0]+skeleton[0] lang[0]+class[0]
    lang[0]+likeliest[0] lang[0]+suffix1:4[0] lang[0]+prefix2:3[0] lang[0]+case[0] lang[0]+length[0]
    lang[0]+word[0]
"""
_LOOK_AHEAD = "likeliest[1] likeliest[2] likeliest[1]+likeliest[2]"
_CLUSTERS = """
    cluster1:4[-1:1] cluster5:9[0] cluster8[1] cluster1[-2] cluster1[2] guess[-1:1]
    class[0]+cluster4[0]
"""
_CONTEXT = """
    class[-2:2] likeliest[-2:0] suffix1:3[-1] suffix1:3[1]
    spelling[-1]+spelling[0] spelling[0]+spelling[1] class[-1]+class[0] class[0]+class[1]
    class[0]+spelling[1] spelling[-1]+class[0] spelling[1]+spelling[2] class[0]+case[0]
"""

TAGGER = {
    "default": f"{_WORD_FORM} {_CONTEXT} {_LOOK_AHEAD} {_CLUSTERS} {_LANGUAGES}",
    "stanford": _STANFORD,
    "words": f"{_WORD_FORM} {_CONTEXT}",
    "look-ahead": _LOOK_AHEAD,
    "clusters": _CLUSTERS,
    "languages": _LANGUAGES,
}

# Where many words are unseen, as in Marathi or Tamil, a word's inner trigrams are worth their cost.
SPARSE_TAGGER = TAGGER | {"default": f"{TAGGER['default']} inner[0]"}

LANGUAGE_IDENTIFIER = {
    "default": f"""
        {_WORD_FORM} {_CLUSTERS} class[-2:2] likeliest[-2:2] suffix2[-1] suffix2[1]
        spelling[-1]+spelling[0] spelling[0]+spelling[1] likeliest[-1]+word[0] word[0]+likeliest[1]
        likeliest[-1]+class[0]+likeliest[1] grams[0]+case[0] class[0]+case[0]
        case[-1]+case[0]+case[1] prefix7:8[0] suffix7:8[0] skeleton[-1] skeleton[1]
    """,
    "stanford": _STANFORD,
}

_COMPACT_CHUNKER = """
    bias[0] spelling[-2:2] suffix1:3[0] shape[0] class[-1:1]
    tag[-2]+tag[-1] tag[-1]+tag[0] tag[0]+tag[1] tag[1]+tag[2]
    tag[-1]+tag[0]+tag[1] tag[0]+tag[1]+tag[2]
    spelling[0]+tag[-1:1] spelling[-1]+tag[0] spelling[1]+tag[0]
"""

CHUNKER = {
    "default": f"""
        {_COMPACT_CHUNKER} tag[-2:2] spelling[-1]+spelling[0] spelling[0]+spelling[1]
        tag[-2]+tag[-1]+tag[0] tag[1]+tag[2]+tag[3] tag[-1]+tag[1] spelling[2]+tag[0]
        spelling[-1]+tag[0]+tag[1] spelling[1]+tag[2] suffix2[0]+tag[0] suffix2[-1]+tag[-1]
    """,
    "compact": _COMPACT_CHUNKER,
    "languages": "lang[0]+tag[0] lang[-1]+lang[0]+tag[-1]+tag[0] lang[0]+lang[1]+tag[0]+tag[1]",
    "stanford": _STANFORD,
}

MORPHOLOGIZER = {
    "default": """
        bias[0] word[-2:2] suffix1:5[0] prefix2:4[0] suffix1:3[-1] suffix1:3[1] class[-1:1]
        likeliest[-2:2]
        tag[0]+word[0] tag[0]+suffix2[0] tag[0]+tag[1]+tag[2] tag[-1]+tag[0] tag[0]+word[1]
        tag[0]+word[-1] tag[0]+tag[1]+word[2] tag[0]+class[0] word[0]+word[1]
        tag[0]+head[0] tag[0]+tag[1]+head[0] likeliest[3:4] suffix1[2:3]
    """,
    "subjects": "word[-4:-3] tag[0]+word[-2] tag[0]+word[-3] tag[0]+word[-4]",
    "stanford": _STANFORD,
}

_COMPACT_RECOGNIZER = """
    bias[0] word[0] spelling[-2:2] prefix2:5[0] suffix1:4[0] shape[-1:1] skeleton[0] length[0]
    class[-1:1] likeliest[-2:2] suffix2[-1] suffix2[1] word[0]+case[0]
    spelling[-1]+spelling[0] spelling[0]+spelling[1]
    tag[0]+class[0] tag[-1]+tag[0]+tag[1] tag[0]+spelling[1] tag[0]+case[0]
"""

ENTITY_RECOGNIZER = {
    "default": f"""
        {_COMPACT_RECOGNIZER} {_CLUSTERS} prefix6[0] suffix5:6[0] grams[0] inner[0] kind[0]
        class[0]+spelling[1] spelling[-1]+class[0] class[0]+class[1] class[-1]+class[0]
    """,
    "compact": _COMPACT_RECOGNIZER,
    "stanford": _STANFORD,
}
