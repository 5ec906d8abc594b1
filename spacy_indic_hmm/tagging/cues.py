"""The few words that change how a tree is read as a statement."""

from spacy_indic_hmm.corpus.tagsets.words import Words

PLAIN_COPULAS = Words("है हैं ہے ہیں ਹੈ ਹਨ आहे आहेत છે hai hain h he hei aahe ahe che is are 's")
ALTERNATIVES = Words("or ya या یا किंवा বা")
SUPPOSING = Words(
    "if unless wish hope agar kash kaash yadi अगर यदि काश जर اگر کاش যদি જો ਜੇ ਜੇਕਰ ਕਾਸ਼ ଯଦି ఒకవేళ"
)
OPINING = Words("think feel say sure lagta laga लगता लगा لگتا वाटत લાગતું ਲੱਗਦਾ")
"""Their negation belongs to their clause: "I don't think it is good" says that it is not."""
TIMELINESS = Words(
    "time der deri samay waqt देर देरी समय वक्त टाइम वेळेवर دیر وقت ਦੇਰ ਸਮੇਂ সময়ে দেরিতে સમયે ସମୟରେ",
    "நேரத்தில் நேரத்திற்கு సమయానికి ಸಮಯಕ್ಕೆ സമയത്ത്",
)
"""Nouns that serve as adverbs: "did not come on time" is not "did not come"."""
