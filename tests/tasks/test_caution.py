"""The training option `cautious`: no answer is better than a guess."""

import pytest
from helpers import predicted

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train
from spacy_indic_hmm.tasks.morphology.edits import can_join

STEMS = [first + second for first in "καλμνπρστ" for second in ("αμ", "ολ", "ιτ")]
LONG = "ομαστανεκαιτοτε"


def word(text, upos, lemma=None, feats=None):
    return Sentence([text], [upos], upos=[upos], lemmas=[lemma or text], feats=feats and [feats])


def saved(corpus, task, **options):
    return storage.from_bytes(
        storage.to_bytes(train(corpus * 3, tasks=["tagger", task], **options))
    )


def label(model, layer, text, upos):
    sentence = Sentence([text], upos=[upos])
    model.only([{"lemmas": "lemmatizer", "feats": "morphologizer"}[layer]]).label([sentence])
    return sentence.get(layer)[0]


@pytest.fixture(scope="module")
def words():
    """Of the nouns in -ος, two thirds lose the ending. Every noun in -ιδες loses it."""
    cut = [word(x + "ος", "NOUN", x) for x in STEMS[:18]]
    whole = [word(x + "ος", "NOUN") for x in STEMS[18:]]
    plurals = [word(x + "ιδες", "NOUN", x) for x in STEMS]
    verbs = [word(x + LONG, "VERB", x + "ω") for x in STEMS]
    return [
        *cut,
        *whole,
        *plurals,
        *verbs,
        word("ζυγ", "NOUN"),
        word("ζ", "NOUN"),
        word("ψαχνω", "VERB"),
    ]


@pytest.mark.parametrize(
    ("text", "upos", "lemma"),
    [
        ("ζυγος", "NOUN", "ζυγ"),  # A known lemma.
        ("ξυφος", "NOUN", "ξυφος"),  # An unknown stem, and a doubtful ending.
        ("ξυφιδες", "NOUN", "ξυφ"),  # A sure ending.
        ("ξυιδες", "NOUN", "ξυιδες"),  # Only a fragment would remain.
        ("ζιδες", "NOUN", "ζιδες"),  # A known word, but of one letter.
        ("ζυγιδες", "VERB", "ζυγ"),  # A wrong tag.
        ("ψαχν" + LONG, "VERB", "ψαχνω"),
    ],
)
def test_a_cautious_lemmatizer_cuts_only_for_a_reason(words, text, upos, lemma):
    assert label(saved(words, "lemmatizer", cautious=True), "lemmas", text, upos) == lemma


def test_by_default_a_lemmatizer_takes_the_likeliest_edit(words):
    assert label(saved(words, "lemmatizer"), "lemmas", "ξυφος", "NOUN") == "ξυφ"


def test_an_adapted_lemmatizer_stays_cautious(words):
    base = saved(words, "lemmatizer", cautious=True)
    adapted = train([word("δεντρα", "NOUN", "δεντρο")] * 3, base=base, tasks=["lemmatizer"])
    assert label(adapted, "lemmas", "ξυφος", "NOUN") == "ξυφος"
    assert label(adapted, "lemmas", "ψαχν" + LONG, "VERB") == "ψαχνω"
    assert predicted(adapted, "lemmas", [["δεντρα"]]) == [["δεντρο"]]


def test_a_cautious_morphologizer_sets_a_gender_only_if_it_is_settled():
    genders = {x + "ιδες": ("Fem", "Masc")[place % 2] for place, x in enumerate(STEMS)}
    corpus = [word(x, "NOUN", feats=f"Gender={y}|Number=Plur") for x, y in genders.items()]
    bold, cautious = (saved(corpus, "morphologizer", cautious=x) for x in (False, True))
    assert "Gender" in label(bold, "feats", "ξυφιδες", "NOUN")
    assert label(cautious, "feats", "ξυφιδες", "NOUN") == "Number=Plur"
    for noun, gender in genders.items():
        assert label(cautious, "feats", noun, "NOUN") == f"Gender={gender}|Number=Plur"


def test_a_lone_misspelling_does_not_cost_a_common_word_its_features():
    corpus = [word(x + "ग", "NOUN", feats="Gender=Fem") for x in "कखचछजझ"] * 3
    corpus += [word("लोग", "NOUN", feats="Gender=Masc")] * 20
    corpus.append(word("लोग़", "NOUN", feats="Gender=Masc"))
    model = train(corpus, tasks=["tagger", "morphologizer"], cautious=True)
    assert label(model, "feats", "लोग", "NOUN") == "Gender=Masc"


def test_a_chillu_may_follow_a_vowel_sign_but_takes_none():
    assert can_join("കേ", "ൾക്കുക")
    assert not can_join("കാൽ", "ും")
