"""The words that noun phrases treat specially, in the languages of the bundled models."""

from functools import cache

from spacy_indic_hmm.corpus.tagsets.words import Words
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.text.keys import normalize

POSSESSIVE, ADVERB, DAY = "possessive", "adverb", "day"


def _inflected(stems: str, endings: str) -> str:
    return " ".join(stem + ending for stem in stems.split() for ending in endings.split())


GENITIVES = Words("का की के ka ki ke k کا کی کے ਦਾ ਦੀ ਦੇ ਦੀਆਂ")
_POSSESSIVES = [
    _inflected("मेर तेर हमार तुम्हार अपन उसक इसक उनक इनक आपक जिसक जिनक किसक सबक", "ा ी े"),
    _inflected("mer ter hamar humar tumhar apn usk isk unk ink aapk apk jisk jink kisk", "a i e"),
    "sabka sabki sabke my your ur our their its",
    _inflected("माझ तुझ आमच तुमच आपल त्याच तिच त्यांच", "ा ी े ं ्या"),
    _inflected("میر تیر ہمار تمہار اپن", "ا ی ے"),
    _inflected("ਮੇਰ ਤੇਰ ਸਾਡ ਤੁਹਾਡ ਆਪਣ ਉਸਦ ਇਸਦ ਉਹਦ", "ਾ ੀ ੇ ੀਆਂ"),
    _inflected("માર તાર અમાર તમાર આપણ તેન એન તેમન એમન પોતાન", "ો ી ું ા ાં"),
    "আমার আমাদের তোমার তোমাদের তোর আপনার আপনাদের তার তাঁর তাদের তাঁদের ওর ওদের নিজের",
    "ମୋ ମୋର ଆମ ଆମର ତୋ ତୋର ତୁମ ତୁମର ଆପଣଙ୍କ ଆପଣଙ୍କର ତାର ତାଙ୍କ ତାଙ୍କର ନିଜ ନିଜର",
    "నా మా మన నీ మీ తన తమ అతని వారి వాళ్ళ దాని దీని వాటి",
    "ನನ್ನ ನಮ್ಮ ನಿನ್ನ ನಿಮ್ಮ ತನ್ನ ತಮ್ಮ ಅವನ ಅವಳ ಅವರ ಅದರ ಇದರ ಆತನ ಆಕೆಯ",
    "என் எங்கள் நம் உன் உங்கள் தன் எனது எங்களது நமது உனது உங்களது தனது அவனது அவளது அவரது அதன்",
    _inflected("என்ன எங்கள நம்ம உன்ன உங்கள தன்ன அவன அவள அவர அவர்கள", "ுடைய"),
    _inflected("എ നി ത അവ അതി അദ്ദേഹത്തി", "ന്റെ"),
    _inflected("ഞങ്ങള നമ്മ നിങ്ങള അവള അവര അയാള", "ുടെ"),
]
PRONOUNS = {"mr": Words("तो")}
"""By language: the pronouns that are spelt like an adverb of another language."""
# The Hindi treebank tags these adverbs as pronouns or nouns, and chunks them as NP.
_ADVERBS = """
    अब जब तब कब अभी जभी तभी कभी यहाँ वहाँ जहाँ कहाँ यहीं वहीं कहीं इधर उधर जिधर किधर तो फिर क्यों कैसे
    ऐसे वैसे जैसे इसलिए इसलिये इसीलिए
    ab jab tab kab abhi tabhi kabhi yahan wahan jahan kahan yahin wahin kahin idhar udhar kidhar to
    phir kyun kaise aise waise jaise isliye
    येथे इथे तेथे तिथे जेथे जिथे कुठे आता तेव्हा जेव्हा केव्हा कधी मग त्यामुळे त्यानंतर
    اب جب تب کب ابھی کبھی یہاں وہاں جہاں کہاں وہیں کہیں پھر کیوں کیسے
"""
_DAYS = """
    आज कल परसों आजकल रोज बार-बार roz baar-baar aaj kal parso aajkal today yesterday tomorrow
    उद्या آج کل ਅੱਜ ਕੱਲ੍ਹ આજે કાલે ગઈકાલે આવતીકાલે আজ আজকে কাল কালকে গতকাল আগামীকাল ଆଜି କାଲି ଗତକାଲି
    ఈరోజు ఇవాళ నేడు రేపు నిన్న ಇಂದು ಇವತ್ತು ನಾಳೆ ನಿನ್ನೆ இன்று நாளை நாளைக்கு நேற்று ഇന്ന് നാളെ ഇന്നലെ
"""


@cache
def _roles() -> dict[str, str]:
    lists = {ADVERB: _ADVERBS, DAY: _DAYS, POSSESSIVE: " ".join(_POSSESSIVES)}
    return {normalize(word): role for role, words in lists.items() for word in words.split()}


role_of: Memo[str, str | None] = Memo(lambda word: _roles().get(normalize(word)))
