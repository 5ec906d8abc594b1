"""Make Hindi trees read like Punjabi, which has nearly the same grammar but far less text."""

import re

from spacy_indic_hmm.recipes.tokens import Token

_PAIRS = """
    का:ਦਾ की:ਦੀ के:ਦੇ को:ਨੂੰ में:ਵਿੱਚ से:ਤੋਂ पर:ਉੱਤੇ लिए:ਲਈ साथ:ਨਾਲ पास:ਕੋਲ तक:ਤੱਕ
    और:ਅਤੇ लेकिन:ਪਰ या:ਜਾਂ अगर:ਜੇ तो:ਤਾਂ भी:ਵੀ जब:ਜਦੋਂ मत:ਨਾ न:ਨਾ
    हैं:ਹਨ हूँ:ਹਾਂ हूं:ਹਾਂ था:ਸੀ थी:ਸੀ थे:ਸਨ थीं:ਸਨ रहा:ਰਿਹਾ गया:ਗਿਆ हुआ:ਹੋਇਆ हुई:ਹੋਈ हुए:ਹੋਏ
    किया:ਕੀਤਾ किए:ਕੀਤੇ दिया:ਦਿੱਤਾ दी:ਦਿੱਤੀ दिए:ਦਿੱਤੇ लिया:ਲਿਆ ली:ਲਈ कहा:ਕਿਹਾ होगा:ਹੋਵੇਗਾ
    होता:ਹੁੰਦਾ होती:ਹੁੰਦੀ होते:ਹੁੰਦੇ देता:ਦਿੰਦਾ आता:ਆਉਂਦਾ आती:ਆਉਂਦੀ आते:ਆਉਂਦੇ चाहिए:ਚਾਹੀਦਾ
    मैंने:ਮੈਂ मुझे:ਮੈਨੂੰ हम:ਅਸੀਂ हमने:ਅਸੀਂ हमें:ਸਾਨੂੰ हमारा:ਸਾਡਾ हमारी:ਸਾਡੀ हमारे:ਸਾਡੇ
    तू:ਤੂੰ तुम:ਤੂੰ तुमने:ਤੂੰ तुझे:ਤੈਨੂੰ तुम्हें:ਤੈਨੂੰ तुम्हारा:ਤੇਰਾ तुम्हारी:ਤੇਰੀ तुम्हारे:ਤੇਰੇ
    आप:ਤੁਸੀਂ आपने:ਤੁਸੀਂ आपको:ਤੁਹਾਨੂੰ आपका:ਤੁਹਾਡਾ आपकी:ਤੁਹਾਡੀ आपके:ਤੁਹਾਡੇ
    यह:ਇਹ ये:ਇਹ वह:ਉਹ वे:ਉਹ वो:ਉਹ उसे:ਉਹਨੂੰ इसे:ਇਹਨੂੰ उसका:ਉਹਦਾ उसकी:ਉਹਦੀ उसके:ਉਹਦੇ
    अपना:ਆਪਣਾ अपनी:ਆਪਣੀ अपने:ਆਪਣੇ क्या:ਕੀ क्यों:ਕਿਉਂ कौन:ਕੌਣ कहाँ:ਕਿੱਥੇ कब:ਕਦੋਂ कैसे:ਕਿਵੇਂ
    यहाँ:ਇੱਥੇ वहाँ:ਉੱਥੇ अब:ਹੁਣ अभी:ਹੁਣੇ आज:ਅੱਜ कल:ਕੱਲ੍ਹ कभी:ਕਦੇ कुछ:ਕੁਝ किसी:ਕਿਸੇ सब:ਸਭ एक:ਇੱਕ
"""
_WORDS = dict(pair.split(":") for pair in _PAIRS.split())
_OF_VERBS = ("root", "aux", "advcl", "acl", "ccomp", "xcomp", "conj", "parataxis")
_ENDINGS = (
    (re.compile("(?<=[ाीेो])त(?=[ाीे]$)"), "ंद"),
    (re.compile("(?<=..)त(?=[ाीे]$)"), "द"),
    (re.compile("या$"), "इआ"),
    (re.compile("(?<=[^र])ने$"), "ण"),
    (re.compile("(?<=[^र])न(?=[ाी]$)"), "ण"),
)
"""The endings of participles and infinitives."""


def punjabi_words(example: list[Token], _: object) -> list[Token]:
    """Give the Hindi `example` Punjabi's function words, and its verbs Punjabi's endings."""
    return [token._replace(word=_punjabi(token)) for token in example]


def _punjabi(token: Token) -> str:
    word, relation = token.word, token.arc and token.arc.relation
    if relation in _OF_VERBS and word == "की":  # The verb "did", not the genitive.
        return "ਕੀਤੀ"
    if word in _WORDS:
        return _WORDS[word]
    for ending, own in _ENDINGS if relation in _OF_VERBS else ():
        word = ending.sub(own, word)
    return word
