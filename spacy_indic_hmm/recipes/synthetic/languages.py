"""What the steps of a recipe need to know about a language, to mix it with English."""

from typing import NamedTuple

from spacy_indic_hmm.spelling import orthographies
from spacy_indic_hmm.spelling.orthographies import Orthography


class Language(NamedTuple):
    """A language that people type in roman letters."""

    code: str
    orthography: Orthography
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
LANGUAGES = {language.code: language for language in (HINDI, _BENGALI, _MARATHI, _TELUGU)}
