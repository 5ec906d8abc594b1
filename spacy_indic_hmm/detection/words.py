"""The words by which a text's language is judged, and the codes of their scripts."""

import re
from unicodedata import normalize

from spacy_indic_hmm.spelling.letters import LONGEST_WORD, is_mark, is_text
from spacy_indic_hmm.text.contractions import CONTRACTED_NOT
from spacy_indic_hmm.text.pieces import split_piece
from spacy_indic_hmm.text.scripts import first_script, letter_scripts

LATIN, NO_SCRIPT, OTHER_SCRIPT = "Latn", "Zyyy", "Zzzz"
SCRIPT_CODES = {
    **{"Latin": LATIN, "Arabic": "Arab", "Devanagari": "Deva", "Bengali": "Beng"},
    **{"Gurmukhi": "Guru", "Gujarati": "Gujr", "Odia": "Orya", "Tamil": "Taml"},
    **{"Telugu": "Telu", "Kannada": "Knda", "Malayalam": "Mlym", "Sinhala": "Sinh"},
    **{"Ol Chiki": "Olck", "Meetei Mayek": "Mtei", "Tibetan": "Tibt", "Thaana": "Thaa"},
    **{"Myanmar": "Mymr", "Thai": "Thai", "Cyrillic": "Cyrl", "Greek": "Grek", "Hebrew": "Hebr"},
    **{"Han": "Hani", "Hiragana": "Hira", "Katakana": "Kana", "Hangul": "Hang", "Ethiopic": "Ethi"},
}
"""The codes of ISO 15924. Any other script is `OTHER_SCRIPT`."""
SCRIPTS = (*SCRIPT_CODES.values(), OTHER_SCRIPT, NO_SCRIPT)

_invisible = re.compile("[\u00ad\u0640\u200b-\u200f\u2060\ufe0f\ufeff]").sub
_drawn_out = re.compile(r"(.)\1{2,}").sub
is_laughter = re.compile(r"a?(?:h+[aei]+){2,}h*|lo+l+z*|h+m+|lmao|rofl|rt|.").fullmatch


def words_in(piece: str) -> tuple[str, list[str]]:
    """Give the script and the plain words of `piece`, which is a token or has no blank in it.

    Links, handles, hashtags, numbers and laughter have no language, and so no words. A piece in
    two scripts, such as phoneची, has only the words of the script that is not Latin.
    """
    if piece.isascii() and piece.isalpha():
        runs = [_spelt_out(piece.lower())]
    else:
        tokens = [piece] if piece.isidentifier() else filter(is_text, split_piece(piece))
        plain = (_invisible("", normalize("NFKC", token).lower()) for token in tokens)
        runs = [run for token in plain for run in _letter_runs(_spelt_out(token))]
    words = [_drawn_out(r"\1\1", run)[:LONGEST_WORD] for run in runs]
    scripts = [SCRIPT_CODES.get(first_script(word) or "", OTHER_SCRIPT) for word in words]
    script = next((x for x in scripts if x != LATIN), LATIN)
    own = [word for word, its in zip(words, scripts, strict=True) if its == script]
    if script == LATIN:
        own = [word for word in own if not is_laughter(word) or word in "aiu"]
    return script, own


def _spelt_out(token: str) -> str:
    """Give "not" for a contraction. English corpora lack "doesnt", which would pass for Indian."""
    return "not" if token in CONTRACTED_NOT else token


def _letter_runs(token: str) -> list[str]:
    """Cut `token` at all but letters and their signs, and where its script changes."""
    runs, script = [""], None
    for character in token:
        own = letter_scripts[character] or (script if is_mark[character] else None)
        if own != script:
            runs.append("")
        runs[-1] += character if own else ""
        script = own
    return list(filter(None, runs))
