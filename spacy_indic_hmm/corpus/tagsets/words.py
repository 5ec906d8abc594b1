"""Closed classes of words, which decide where one tag covers several parts of speech.

A class is consulted only under a tag that calls for it, so "to" can be a Hindi subordinator under
CC and an English preposition under IN.
"""

import unicodedata
from collections.abc import Container

from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.kinds import is_markup, kind
from spacy_indic_hmm.text.plain_words import QuickFold

_fold = QuickFold(fold)


class Words:
    """A set of words, matched after `fold`, which ignores case, Unicode form and nuktas.

    Each of `lines` lists words, separated by spaces.
    """

    def __init__(self, *lines: str) -> None:
        self._folded = frozenset(fold(" ".join(lines)).split())

    def __contains__(self, word: object) -> bool:
        return _fold(str(word)) in self._folded


class Kinds:
    """All tokens of the given `kinds`, such as "number" or "url", as `text.kinds.kind` says."""

    def __init__(self, *kinds: str) -> None:
        self._kinds = kinds

    def __contains__(self, word: object) -> bool:
        return kind(str(word)) in self._kinds


class _Symbols:
    """What UD calls SYM rather than PUNCT: emoji, and signs that can be read aloud."""

    def __contains__(self, word: object) -> bool:
        text = fold(str(word))
        signs = (c in "%‰§@#" or (unicodedata.category(c)[0] == "S" and c != "`") for c in text)
        return kind(text) == "emoji" or any(signs)


WordClass = Container[str]

SYMBOLS = _Symbols()
PUNCTUATION = Kinds("punct")
NUMERALS = Kinds("number")
ADDRESSES = Kinds("mention", "hashtag", "url", "email")


def is_punctuation(word: str) -> bool:
    """Say whether `word` is an HTML tag, or is punctuation without a symbol such as % or ₹."""
    return (word in PUNCTUATION and word not in SYMBOLS) or is_markup(word)


_ENGLISH_SUBORDINATORS = (
    "that if because although though while whether unless whereas whilst once so cause cuz coz "
    "bcoz bcz becoz bcs"
)
ENGLISH_SUBORDINATORS = Words(_ENGLISH_SUBORDINATORS)
SUBORDINATORS = Words(
    "कि तो अगर यदि क्योंकि क्यूंकि चूंकि हालांकि ताकि बल्कि यानि यानी वरना वर्ना अन्यथा मानो यद्यपि",
    "बशर्ते बहरहाल गोया जब जैसे अर्थात अर्थात् चाहे",
    "की जर तर कारण म्हणून म्हणजे जरी तरी जेव्हा तेव्हा जेणेकरून त्यामुळे यामुळे",
    "ki k ke to toh tho agar agr yadi kyunki kyonki kyuki kyoki kyunke kyonke kuki chunki halanki",
    "halaki haalanki taki taaki balki yani yaani warna varna wrna mano maano jab jaise chahe",
    "کہ تو تاکہ حالانکہ کیونکہ کیوںکہ اگر بلکہ چنانچہ ورنہ جب یعنی چونکہ اگرچہ",
    "যে যদি কারণ কেননা যদিও যেন যাতে বলে je jodi karon jodio అని అంటే ఎందుకంటే ani ante",
    _ENGLISH_SUBORDINATORS,
    "as since until till when than",
)

_BE = "be am is are was were been being 'm 's 're isn't aren't wasn't weren't ain't isnt"
_MODALS = (
    "can could may might must shall should will would 'll 'd 've ca wo cannot can't cant won't "
    "wont don't dont doesn't doesnt didn't didnt couldn't shouldn't wouldn't haven't hasn't"
)
ENGLISH_BE = Words(_BE, "m r s")
ENGLISH_AUXILIARIES = Words(_BE, _MODALS, "m r s ve has have had do does did")
COPULAS = Words(
    "है हैं हूं हू था थे थी थीं",
    "आहे आहेत आहेस आहोत आहात नाही नाहीत नव्हता नव्हती नव्हते",
    "hai hain h hei hein hy hae hu hun hoon hoo tha thaa the thi thee thay thin ahe aahe ahet",
    "ہے ہیں ہےں ہوں تھا تھے تھی تھیں",
    _BE,
    _MODALS,
)

_ENGLISH_NEGATIONS = "not n't nt"
ENGLISH_NEGATIONS = Words(_ENGLISH_NEGATIONS)
NEGATIONS = Words(
    "नहीं नही न ना मत बिना नाही नको नये नव्हे نہیں نہ مت না নেই নয় కాదు లేదు",
    "nahi nahin nahee nhi nhin nai nahi na naa mat bina no never",
    _ENGLISH_NEGATIONS,
)
ENGLISH_INDEFINITES = Words(
    "anyone anybody anything someone somebody something everyone everybody everything nobody",
    "nothing none",
)

_QUESTION_ADVERBS = (
    "क्यों क्यूं कब कहां कैसे किधर कुठे कोठे केव्हा कधी का कसा कशी कसे कसं कुठून कशाला "
    "kyu kyun kyon kyo kyoon kab kb kahan kaha kahaan kaise kese kidhar why when where how"
)
_QUESTION_DETERMINERS = (
    "कितना कितने कितनी कैसा कैसी कौनसा कौनसी किती कोणता कोणती कोणत्या "
    "kitna kitne kitni kaisa kaisi konsa konsi kaunsa kaunsi which"
)
QUESTION_ADVERBS = Words(_QUESTION_ADVERBS)
QUESTION_DETERMINERS = Words(_QUESTION_DETERMINERS)
QUESTION_WORDS = Words(
    _QUESTION_ADVERBS,
    _QUESTION_DETERMINERS,
    "क्या कौन काय कोण kya kaun kon what who whom whose",
    "কি কী কে কেন কার কাকে কারা",
)
RELATIVES = Words("जो जिस जिन जिसे जिन्हें जिसने जिन्होंने जिसका जिसकी जिसके जिसमें जे ज्या jo jis jin")
REFLEXIVES = Words("अपना अपनी अपने खुद स्वयं स्वतः apna apni apne khud")
DEMONSTRATIVES = Words(
    "यह वह ये वे इस उस इन उन इसी उसी यही वही जिस जिन किसी कोई हा ही हे या त्या",
    "ye yeh wo woh vo is us in un this that these those",
)
QUANTIFIERS = Words(
    "कुछ कई सभी सब सारे सारा सारी हर काफी कम अधिक ज्यादा बहुत अनेक कुल थोड़ा थोड़ी थोड़े तमाम",
    "इतना इतनी इतने काही सर्व खूप অনেক কিছু সব একটু বেশি এত আরও",
    "kuch kuchh kai sabhi sab sare saare har kafi kaafi kam zyada jyada bahut bohot bhot thoda",
    "thodi itna itni itne all some any many much few every each several both",
)
INTENSIFIERS = Words(
    "बहुत सबसे बेहद काफी अति अत्यंत खूप अतिशय फार খুব", "bahut bohot bhot sabse behad kafi kaafi very too"
)
ORDINALS = Words(
    "पहला पहली पहले दूसरा दूसरी दूसरे तीसरा तीसरी तीसरे चौथा चौथी चौथे पांचवां पांचवीं पांचवें",
    "प्रथम द्वितीय पहिला पहिली पहिले पहिल्या दुसरा दुसरी दुसरे दुसऱ्या",
    "pehla pehli pahla pahli dusra dusri dusre doosra teesra teesri first second third",
)

_PLACES_AFTER_NOUNS = (
    "बाद साथ दौरान बीच ओर तरफ पास पहले पूर्व बाहर ऊपर सामने आसपास अंदर भीतर समक्ष नजदीक निकट "
    "baad bad saath sath dauran beech bich taraf paas pas pehle pahle bahar upar samne saamne "
    "andar بعد جانب ساتھ دوران طرف زیر قبل پاس تحت"
)
PLACES_AFTER_NOUNS = Words(_PLACES_AFTER_NOUNS)
"""Nouns of place and time that mostly serve as postpositions."""
PLACES = Words(_PLACES_AFTER_NOUNS, "आगे पीछे नीचे दूर पुढे मागे खाली आधी नंतर aage peeche piche niche")
PRONOMINAL_ADVERBS = Words(
    "अब जब तब अभी कभी तभी यहां वहां जहां यहीं वहीं कहीं इसलिए ab jab tab abhi kabhi"
)
"""Adverbs that the Hindi treebank calls pronouns."""
