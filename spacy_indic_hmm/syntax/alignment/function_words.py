"""English and Hindi function words, which alignment treats apart from content words.

All are stored in the normalised spelling that `fold` gives.
"""

from spacy_indic_hmm.text.folding import fold


def _words(text: str) -> frozenset[str]:
    return frozenset(map(fold, text.split()))


ARTICLES = _words("the a an")
ENGLISH_AUXILIARIES = _words(
    "to am is are was were be been being has have had do does did "
    "will would shall should can could may might must cannot"
)
PREPOSITIONS = _words(
    "of in on at to for from by with about into over under before after between among through "
    "during against without within towards toward as than near like since until"
)
ENGLISH = ARTICLES | ENGLISH_AUXILIARIES | PREPOSITIONS

GENITIVES = _words("का के की")
POSTPOSITIONS = GENITIVES | _words("ने को से में पर तक")
SECOND_POSTPOSITIONS = _words(
    "लिए लिये साथ बाद पहले पूर्व बारे द्वारा कारण बीच पास ओर तरफ़ तरह दौरान अनुसार ख़िलाफ़ "
    "विरुद्ध बिना अंदर भीतर बाहर ऊपर नीचे सामने पीछे रूप अलावा बावजूद तहत माध्यम"
)
"""The second words of compound postpositions, which follow a genitive, as in के लिए."""
AUXILIARIES = _words(
    "है हैं हूँ था थे थी थीं रहा रहे रही गया गए गये गई गयी गईं जा जाता जाते जाती जाना जाने जाए "
    "जाएँ जाएगा जाएगी जाएँगे सकता सकते सकती सका सके सकी सकें सकेगा सकेंगे चुका चुके चुकी चाहिए "
    "हुआ हुए हुई"
)
LIGHT_VERBS = _words(
    "कर करना करने करनी करता करते करती करें करे करो करके करेगा करेगी करेंगे किया किए किये कीं "
    "कराना कराने कराया हो होना होने होनी होता होते होती होगा होगी होंगे हों "
    "दे देना देने देता देते देती दें देगा देगी देंगे दिया दिए दी ले लेना लेने लेता लेते लेती लिया ली"
)
"""Verbs that form a complex predicate with the noun, adjective or verb stem before them."""
HINDI = POSTPOSITIONS | AUXILIARIES | LIGHT_VERBS

_TRANSLATIONS = {
    "of 's": "का के की",
    "in into": "में",
    "on at": "पर",
    "from than": "से",
    "for": "लिए लिये",
    "with": "साथ",
    "by": "द्वारा",
    "and": "और तथा एवं",
    "or": "या अथवा",
    "but": "लेकिन परंतु मगर",
    "not n't": "नहीं न",
    "a an one": "एक",
    "is": "है",
    "are": "हैं",
    "am": "हूँ",
    "was were": "था थे थी थीं",
    "i": "मैं मैंने",
    "we": "हम हमने",
    "you": "तुम आप तुमने आपने",
    "he she": "वह उसने",
    "they": "वे उन्होंने",
    "this it": "यह",
    ".": "। ॥",
}
PAIRS = {
    (english, hindi)
    for sources, targets in _TRANSLATIONS.items()
    for english in _words(sources)
    for hindi in _words(targets)
}
"""(English, Hindi) translations of function words, which dictionaries tend to leave out."""
