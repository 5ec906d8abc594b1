"""The forms that a name takes with a case ending, in the languages that write the ending on it."""

import re
from functools import cache
from typing import NamedTuple

# For each language, the first rule whose pattern ends the name applies. A rule is the pattern, the
# stems that may replace what the pattern matched (~ is the match itself), and each case's endings.
_TAMIL = "Acc=ை Gen=ின்,ின்,ுடைய,ோட Loc=ில்,ில்,ிடம்,ிலும் Abl=ிலிருந்து,ிடமிருந்து Ins=ால் Com=ுடன்,ோடு"
_MALAYALAM = "Loc=ിൽ,ിൽ,ിലെ,ിലേക്ക്,ിലാണ്,ിലും Abl=ിൽനിന്ന്,ിൽനിന്നും Ins=ാൽ"
_MALAYALAM_IN = f"Acc=ിനെ Dat=ിന്,ിനും Gen=ിന്റെ Com=ിനോട്,ിനൊപ്പം {_MALAYALAM}"
_MALAYALAM_PLURAL = f"Acc=െ Gen=ുടെ Com=ോട്,ോടൊപ്പം {_MALAYALAM}"
_TELUGU = "Loc=లో,లో,లోని,పై Abl=నుంచి,నుండి Ins=తో Com=తో"
_KANNADA = "Acc=@ನ್ನು Gen=@ Loc=@ಲ್ಲಿ,@ಲ್ಲಿ,@ಲ್ಲಿರುವ Abl=@ಿಂದ Ins=@ಿಂದ Com=@ೊಂದಿಗೆ"
"""@ stands for the letters that join an ending to the stem."""
_MARATHI = """
    Dat=ला Acc=कडे,वर,साठी Ins=ने Gen=चा,ची,चे,च्या,चं Loc=मध्ये,मध्ये,मधील,वर
    Abl=हून,मधून,वरून,कडून,पासून Com=शी,सोबत,बरोबर
"""
_GUJARATI = "Dat=ને Acc=ને Gen=નો,ની,નું,ના Loc=માં Abl=થી,થી,માંથી"
_RULES = {
    "bn": [
        ("[াো]", "~", "Acc=কে Dat=কে Gen=র Loc=য়,য়,তে"),
        ("[িীুূে]", "~", "Acc=কে Dat=কে Gen=র Loc=তে"),
        ("[অ-ঔঁং]", "~", "Acc=কে Dat=কে Gen=য়ের Loc=য়ে"),
        ("ৎ", "ত", "Gen=ের Loc=ে"),
        ("", "~", "Acc=কে Dat=কে Gen=ের Loc=ে"),
    ],
    "gu": [("[ક-હ]", "~", f"Ins=ે {_GUJARATI}"), ("", "~", f"Ins=એ {_GUJARATI}")],
    "kn": [
        ("[ಿೀೆೇೈ]", "~", "Dat=ಗೆ " + _KANNADA.replace("@", "ಯ")),
        ("ು", "", _KANNADA.replace("@", "ಿನ") + " Dat=ಿಗೆ Acc=ನ್ನು"),
        ("್", "~,~\u200c", _KANNADA.replace("@", "ನ") + " Dat=ಗೆ Acc=ನನ್ನು"),
        ("[ಾೋೊೂ]", "~", "Dat=ಗೆ,ಗೆ,ಕ್ಕೆ,ಳಿಗೆ " + _KANNADA.replace("@", "ದ") + " Acc=ವನ್ನು,ಳನ್ನು"),
        ("", "~", "Dat=ಕ್ಕೆ,ನಿಗೆ " + _KANNADA.replace("@", "ದ") + " Acc=ವನ್ನು,ನನ್ನು Gen=ದ,ನ"),
    ],
    "ml": [
        ("ം", "ത്ത,ത്ത,മ", f"{_MALAYALAM_IN} Loc=്,്,േക്ക്,െ,ിൽ,ാണ്"),
        ("ൻ", "ന", f"Acc=െ Dat=്,ും Gen=്റെ Com=ോട്,ൊപ്പം {_MALAYALAM}"),
        ("(?<=ൂ)ർ", "ര", _MALAYALAM_IN),
        ("ർ", "റ", _MALAYALAM_IN),
        ("ൽ", "ല", _MALAYALAM_IN),
        ("ൾ", "ള", _MALAYALAM_IN),
        ("ൺ", "ണ", _MALAYALAM_IN),
        ("(?<=[ാോ])ട്", "ട്ട,ട", f"{_MALAYALAM_IN} Loc=്,േക്ക്,െ,ിൽ,ാണ്"),
        ("്", "", _MALAYALAM_IN),
        ("[ുൂോ]", "~വ", _MALAYALAM_IN),
        ("[ിീൈ]", "~", _MALAYALAM_PLURAL.replace("=", "=യ").replace(",", ",യ") + " Dat=ക്ക്,ക്കും"),
        ("", "~യ", f"{_MALAYALAM_PLURAL} Dat=്ക്ക്,്ക്കും"),
    ],
    "mr": [
        ("े", "्या,्या,~", f"{_MARATHI} Loc=त,त,तील,मध्ये Abl=हून,तून,वरून"),
        ("ूर", "ुरा,~", f"{_MARATHI} Loc=त,तील,मध्ये"),
        ("(?<=[लरडणधनळ])ा", "~,्या,्या", f"{_MARATHI} Loc=त,तील,मध्ये"),
        ("ा", "~,~,~,े", f"{_MARATHI} Loc=त,तील,मध्ये"),
        ("[ीई]", "~", f"{_MARATHI} Loc=त,तील,मध्ये,वर"),
        ("", "~", f"{_MARATHI} Loc=मध्ये,मध्ये,मधील,वर,ात,ातील"),
    ],
    "or": [("", "~", "Acc=କୁ,କୁ,ଙ୍କୁ Dat=କୁ Gen=ର,ର,ଙ୍କ,ଙ୍କର Loc=ରେ,ରେ,ଠାରେ Abl=ରୁ,ରୁ,ଠାରୁ")],
    "pa": [("ਾ", "", "Acc=ੇ Abl=ਿਓਂ")],
    "ta": [
        ("ம்", "த்த", f"{_TAMIL} Dat=ுக்கு,ிற்கு"),
        ("(?<=[ாோீ])டு", "ட்ட,ட", f"{_TAMIL} Dat=ுக்கு,ிற்கு"),
        ("[்ு]", "", f"{_TAMIL} Dat=ுக்கு,ுக்கு,ுக்கும்,ுக்காக"),
        ("[ிீைே]", "~", _TAMIL.replace("=", "=ய").replace(",", ",ய") + " Dat=க்கு,க்கு,க்குச்,க்காக"),
        ("", "~வ", f"{_TAMIL} Dat=ுக்கு,ுக்கு,ிற்கு,ுக்காக"),
    ],
    "te": [
        ("ం", "", "Acc=ాన్ని Dat=ానికి,ంకు Loc=ంలో,ంలోని Abl=ంనుంచి Ins=ంతో Com=ంతో"),
        ("్", "~,~\u200c,~\u200c", f"Acc=ని,ను Dat=కి,కు {_TELUGU}"),
        ("", "~", f"Acc=ని,ను Dat=కి,కు {_TELUGU}"),
    ],
}
_LONGEST_CHANGE = 3


class _Rule(NamedTuple):
    pattern: re.Pattern[str]
    stems: list[str]
    endings: dict[str, list[str]]


def declined(name: str, language: str) -> dict[str, list[str]]:
    """Give the forms of the one-word `name` by case, such as "Loc". A likelier form is repeated.

    A language that writes its postpositions apart has none.
    """
    for pattern, stems, endings in _rules(language):
        if match := pattern.search(name):
            own = [name[: match.start()] + stem.replace("~", match[0]) for stem in stems]
            return {case: [x + y for x in own for y in some] for case, some in endings.items()}
    return {}


def unchanged_part(name: str) -> str:
    """Give the start of `name` that all its forms share, or a little less."""
    return name[:-_LONGEST_CHANGE]


def likely_case(word: str, language: str) -> str | None:
    """Guess the case of a name from the end of `word` alone. Give None for no ending."""
    cases = _cases_by_ending(language)
    return next(filter(None, (cases.get(word[cut:]) for cut in range(2, len(word)))), None)


@cache
def _rules(language: str) -> list[_Rule]:
    rules = []
    for pattern, stems, cases in _RULES.get(language, ()):
        pairs = (item.split("=") for item in cases.split())
        endings = {case: some.split(",") for case, some in pairs}
        rules.append(_Rule(re.compile(f"(?:{pattern})$"), stems.split(","), endings))
    return rules


@cache
def _cases_by_ending(language: str) -> dict[str, str]:
    """An ending of one letter too often belongs to the name, so only longer ones are listed."""
    own = (item for rule in _rules(language) for item in rule.endings.items())
    return {ending: case for case, some in own for ending in some if len(ending) > 1}
