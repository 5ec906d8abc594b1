"""What the steps of a recipe need to know about a language, to mix it with English."""

from typing import NamedTuple

from spacy_indic_hmm.spelling import orthographies
from spacy_indic_hmm.spelling.orthographies import Orthography


class Language(NamedTuple):
    """A language that people type in roman letters."""

    code: str
    orthography: Orthography | None
    """The rules that spell its words in roman letters. If None, its bundled transliterator does."""
    do: str
    """A regex for the start of "do", which makes a verb of an English word: "reply karo"."""
    become: str
    """A regex for the start of "become", the other light verb that follows English words."""
    addresses: str
    """Terms of address, such as "bhai". A word is repeated to make it likelier to be drawn."""
    interjections: str
    postpositions: str = ""
    """Case endings, which people write apart after an English word: "office lo".

    An ending that is spelt differently when it stands alone is given as ending:word.
    """
    particles: str = ""
    """Other endings that people write apart, in the same notation as `postpositions`."""


HINDI = Language(
    "hi",
    orthographies.HINDI,
    do="कर|किय|किए|की|ka?r|ker|kiy|ki[aj]|ki$",
    become="हो|हु[आईएय]",
    addresses="bhai bhai bhai bhaiya yaar yar yr beta dost bhaijaan",
    interjections="arre are arey abe oye wah waah haan ha ohh",
)
_BENGALI = Language(
    "bn",
    orthographies.BENGALI,
    do="কর|কোর",
    become="হ[যবলচওত]",
    addresses="vai vai bhai vaiya dada dada didi apu bondhu mama",
    interjections="are arre accha acha hya ha bah ish oma",
    postpositions="ের:এর ার:র ীর:র দের কে তে ে:এ",
    particles="টা টি গুলো গুলি",
)
_MARATHI = Language(
    "mr",
    orthographies.MARATHI,
    do="कर|केल",
    become="हो[ईऊण]|झाल|व्हा",
    addresses="bhau bhau dada dada tai saheb mitra bhava kaka",
    interjections="are arre aho ho wah va ag hoy",
    postpositions="च्या चा ची चे चं ला ंना:ना ने ंनी:नी मध्ये मधून वर वरून साठी मुळे कडे पासून ात:मध्ये",
)
_TELUGU = Language(
    "te",
    orthographies.TELUGU,
    do="చే[సయశద]|చెయ",
    become="అ(య|వు|వ్వ)",
    addresses="anna anna annayya bhayya mama akka babu thammudu",
    interjections="arey orey rey abba ayyo avunu sare",
    postpositions="లోని లో కి కు ని ను తో పై",
)
_TAMIL = Language(
    "ta",
    None,
    do="செய்|பண்ண",
    become="ஆ[கனயச]",
    addresses="anna anna machan machi thala nanba akka thambi",
    interjections="dei ayyo ada aama seri aiyo",
    postpositions="ுக்கு:கு க்கு:கு ில்:ல ிலிருந்து:லருந்து ுடன்:ஓட",
)
_MALAYALAM = Language(
    "ml",
    None,
    do="ചെയ്",
    become="ആ[യകവ]",
    addresses="chetta chetta chechi machane aliya mone ikka",
    interjections="eda ayyo athe sheri ente aha",
    postpositions="ിൽ:ഇൽ ിന്റെ:ന്റെ ിന്:ന് ിലെ:ലെ",
)
_KANNADA = Language(
    "kn",
    None,
    do="ಮಾಡ",
    become="ಆ[ಗಯದ]",
    addresses="anna anna maga guru akka macha",
    interjections="ayyo lo houdu sari abba",
    postpositions="ದಲ್ಲಿ:ಅಲ್ಲಿ ಯಲ್ಲಿ:ಅಲ್ಲಿ ಗೆ ಕ್ಕೆ:ಗೆ ದಿಂದ:ಇಂದ ಯಿಂದ:ಇಂದ",
)
_GUJARATI = Language(
    "gu",
    None,
    do="કર",
    become="થ[યઈઇતશવા]",
    addresses="bhai bhai ben baka dost kaka yaar",
    interjections="are arre ha haa wah oho",
    postpositions="માં નો ની નું ના ને થી",
)
_PUNJABI = Language(
    "pa",
    None,
    do="ਕਰ|ਕੀਤ",
    become="ਹੋ|ਹੁੰ",
    addresses="veer veere paji bai yaar bhen putt",
    interjections="oye hanji aho wah haye",
)
_ODIA = Language(
    "or",
    None,
    do="କର|କଲ",
    become="ହେ|ହୋ|ହୁ",
    addresses="bhai bhai bhaina nani apa sanga",
    interjections="are arre han hau ahe",
    postpositions="ରେ କୁ ର ରୁ",
    particles="ଟା ଟି",
)
LANGUAGES = {
    language.code: language
    for language in (
        *(HINDI, _BENGALI, _MARATHI, _TELUGU, _TAMIL),
        *(_MALAYALAM, _KANNADA, _GUJARATI, _PUNJABI, _ODIA),
    )
}
