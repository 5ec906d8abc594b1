"""The codes of our languages, and their scripts."""

ENGLISH = "en"
UNDETERMINED = "und"
"""ISO 639's code for a language that is not known."""

NATIVE_SCRIPTS = {
    **{"bn": "Beng", "gu": "Gujr", "hi": "Deva", "kn": "Knda", "ml": "Mlym", "mr": "Deva"},
    **{"or": "Orya", "pa": "Guru", "ta": "Taml", "te": "Telu", "ur": "Arab"},
}
"""The eleven languages, each with its script's code in ISO 15924."""
NAMES = {
    **{"bn": "Bengali", "gu": "Gujarati", "hi": "Hindi", "kn": "Kannada", "ml": "Malayalam"},
    **{"mr": "Marathi", "or": "Odia", "pa": "Punjabi", "ta": "Tamil", "te": "Telugu"},
    **{"ur": "Urdu", "en": "English", "as": "Assamese", "awa": "Awadhi", "bho": "Bhojpuri"},
    **{"bra": "Braj", "doi": "Dogri", "hne": "Chhattisgarhi", "kok": "Konkani", "ks": "Kashmiri"},
    **{"lus": "Mizo", "mag": "Magahi", "mai": "Maithili", "mni": "Manipuri", "ne": "Nepali"},
    **{"sa": "Sanskrit", "sd": "Sindhi", "si": "Sinhala"},
}
"""What messages call the languages that the bundled detector can name."""
