"""The readers and steps behind the models of languages other than Hindi."""

from collections import Counter
from random import Random

import pytest

from spacy_indic_hmm.catalogue.readers import READERS
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.recipes.definition.reading import read_recipe
from spacy_indic_hmm.recipes.definition.recipe import Data
from spacy_indic_hmm.recipes.preparing.library import Library
from spacy_indic_hmm.recipes.preparing.sampling import sample
from spacy_indic_hmm.recipes.preparing.tagging import with_tags
from spacy_indic_hmm.recipes.synthetic import chat, switching
from spacy_indic_hmm.recipes.synthetic.languages import LANGUAGES
from spacy_indic_hmm.recipes.synthetic.scripts import transliterated
from spacy_indic_hmm.recipes.synthetic.swapping import Swapper
from spacy_indic_hmm.recipes.synthetic.vocabulary import TagCounts
from spacy_indic_hmm.recipes.tokens import Token, sentence_of
from spacy_indic_hmm.spelling.romanize import Romanizer
from spacy_indic_hmm.spelling.rules import spellings

TREE = """\
1 ती _ DET DM_DMD _ 2 det _ _
2-3 घराकडे _ _ _ _ _ _ _ _
2 घरा _ NOUN N_NN _ 5 obl _ _
3 कडे _ ADP PSP _ 2 case _ _
4 आता _ ADV N_NST _ 5 obl _ _
5 गेली _ VERB V_VM _ 0 root _ _
""".replace(" ", "\t")


def recipe_of(folder, corpus, data='parts = ["c/all"]'):
    (folder / "r.toml").write_text(
        f'language = "mr"\ndescription = "d"\n[[data]]\ntasks = ["tagger"]\n{data}\n'
        f'[corpora.c]\nname = "c"\nmakers = "m"\nlicence = "l"\nterms = "open"\n{corpus}',
        encoding="utf-8",
    )
    return read_recipe(folder / "r.toml")


def words(example):
    return " ".join(example.words if isinstance(example, Sentence) else (t.word for t in example))


@pytest.mark.parametrize("tagset", ["upos", "bis"])
def test_a_split_word_is_joined_and_chunks_are_read_off_the_tree(tmp_path, tagset):
    (tmp_path / "t.conllu").write_text(TREE, encoding="utf-8")
    corpus = f'reader = "written-words"\ntagset = "{tagset}"\nparts.all = ["t.conllu"]'
    [found] = Library(recipe_of(tmp_path, corpus), tmp_path).examples("c/all")
    assert words(found) == "ती घराकडे आता गेली"
    assert found.upos[1] == "NOUN"
    assert found.chunks == ["B-NP", "I-NP", "B-NP", "B-VG"]


def test_splits_share_out_the_whole_corpus_in_stretches(tmp_path):
    (tmp_path / "t.txt").write_text("\n".join(map(str, range(100))))
    corpus = 'reader = "text"\nparts.all = ["t.txt"]\nsplits = { train = 3, test = 1 }'
    library = Library(recipe_of(tmp_path, corpus), tmp_path)
    train, test = ([int(words(e)) for e in library.examples(f"c/{x}")] for x in ("train", "test"))
    assert sorted(train + test) == list(range(100))
    assert test == [n for n in range(100) if n % 20 >= 15]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('parts.a = ["t.txt"]\nsplits = { all = 1 }', "part named all"),
        ('parts.all = ["t.txt"]\nsplits = { all = 1 }', "both a part and a split"),
    ],
)
def test_splits_need_a_whole_to_cut(tmp_path, lines, message):
    with pytest.raises(IndicHmmError, match=message):
        recipe_of(tmp_path, lines)


def test_retag_may_name_a_file_of_rules(tmp_path):
    data, corpus = 'parts = ["c/all"]\nretag = "rules.toml"', 'parts.all = ["t.txt"]'
    (tmp_path / "rules.toml").write_text('retag = [{ new = "NUM", words = "ek" }]')
    assert recipe_of(tmp_path, corpus, data).data[0].retag[0].words == "ek"
    (tmp_path / "rules.toml").write_text("rules = []")
    with pytest.raises(IndicHmmError, match=r"rules\.toml"):
        recipe_of(tmp_path, corpus, data)


@pytest.mark.parametrize(
    ("reader", "text", "wanted"),
    [
        ("list", "पुणे  ठाणे\n\nनाशिक\n", ["पुणे", "ठाणे", "नाशिक"]),
        ("spelt-words", "ghar,घर\ngher,घर\nपाणी,pani,3\n", ["घर", "पाणी"]),
        ("spellings", 'roman;word\n"ghar"; घर\n;\n', ["घर ghar"]),
        ("unimorph-verbs", "a\tখাব\tV;FUT\nb\tঘর\tN;SG\na\tনা খাব\tV;NEG\n", ["খাব"]),
        ("kasthuri", "ಮನೆ NN\n* SYM\n\nಬಾ VM\n* SYM\n", ["ಮನೆ .", "ಬಾ ."]),
    ],
)
def test_readers(tmp_path, reader, text, wanted):
    (tmp_path / "t.txt").write_text(text, encoding="utf-8")
    assert [" ".join(s.words) for s in READERS[reader](tmp_path / "t.txt")] == wanted


def test_a_part_in_which_its_reader_finds_nothing_is_refused(tmp_path):
    (tmp_path / "t.txt").write_text("খাওয়া,খাব,V\n", encoding="utf-8")
    recipe = recipe_of(tmp_path, 'reader = "unimorph-verbs"\nparts.all = ["t.txt"]')
    with pytest.raises(IndicHmmError, match="c/all is empty"):
        Library(recipe, tmp_path).examples("c/all")


def test_novelty_passes_over_sentences_with_few_new_words():
    examples = [Sentence(text.split()) for text in ["a b c d"] * 9 + ["e f g a", ". ."]]
    kept = sample(examples, Data(parts=[], tasks=[], novelty=0.5), Random(0))
    assert [words(examples[place]) for place in kept] == ["a b c d", "e f g a"]


def swaps(lists, token, language="mr"):
    swapper = Swapper(lists, language)
    return {words(swapper.swap([token], Random(seed))) for seed in range(30)}


def test_a_swapped_word_keeps_the_ending():
    assert swaps({"PROPN": ["पुणे", "ठाणे", "पवार"]}, Token("पुण्यात", "PROPN")) == {"पुण्यात", "ठाण्यात"}
    assert swaps({"VERB": ["बस", "गडगड"]}, Token("बसला", "VERB")) == {"बसला", "गडगडला"}


def test_an_unlisted_word_gives_way_only_if_a_bare_one_will_do():
    assert swaps({"PROPN": ["पवार"]}, Token("टॉम", "PROPN")) == {"टॉम", "पवार"}
    assert swaps({"VERB": ["बस"]}, Token("गेला", "VERB")) == {"गेला"}
    assert swaps({"PROPN": ["मोदी"]}, Token("ಟಾಮ್", "PROPN"), "kn") == {"ಟಾಮ್", "ಮೋದಿ"}


@pytest.mark.parametrize(
    ("word", "language", "wanted"),
    [
        ("कुमार", "kn", "ಕುಮಾರ್"),
        ("आनंद", "bn", "আনন্দ"),
        ("संजय", "or", "ସଞ୍ଜୟ"),
        ("दिल्ली", "pa", "ਦਿੱਲੀ"),
        ("भारत", "gu", "ભારત"),
        ("भारत", "mr", "भारत"),
        ("सुरेश", "ta", "சுரேஷ்"),
        ("सुरेश", "ml", "സുരേഷ്"),
        ("India", "gu", "India"),
    ],
)
def test_a_name_in_another_script(word, language, wanted):
    assert transliterated(word, language) == wanted


def test_a_verb_group_moves_forward_whole():
    chunks = ["B-NP", "I-NP", "B-NP", "B-VG", "I-VG", "B-BLK"]
    given = [Token(word, chunk=chunk) for word, chunk in zip("abcvw.", chunks, strict=True)]
    found = {words(chat.front_verb(given, Random(seed))) for seed in range(40)}
    assert found == {"v w a b c .", "v w a b c", "a b v w c .", "a b v w c"}


def test_a_glued_stop_leaves_the_word_its_tag():
    given = [Token("છે", "AUX"), Token(".", "PUNCT")]
    assert chat.glue_stops(given, Random(0)) == [Token("છે.", "AUX")]


@pytest.mark.parametrize(
    ("language", "word", "spelling"),
    [
        ("bn", "যাচ্ছ", "jaccho"),
        ("bn", "খাব", "khabo"),
        ("bn", "সুন্দর", "sundor"),
        ("bn", "কোথায়", "kothay"),
        ("bn", "এবং", "ebong"),
        ("te", "అన్నం", "annam"),
        ("te", "వచ్చింది", "vachindi"),
        ("te", "ఒక", "oka"),
        ("mr", "झालं", "zala"),
        ("mr", "करतोय", "kartoy"),
    ],
)
def test_each_language_has_its_own_roman_spelling(language, word, spelling):
    rules = LANGUAGES[language].orthography
    assert next(iter(spellings(word, rules))) == spelling
    assert Romanizer([], Counter(), Counter(), rules).spell(f"{word}।", Random(0)).isascii()


def test_an_english_noun_is_followed_by_the_ending_of_the_one_that_it_replaces():
    vocabulary = TagCounts(LANGUAGES["te"])
    vocabulary.add([[Token("office", "NOUN", "en")]])
    given = [Token("బడిలో", "NOUN", "te", "B-NP")]
    found = [switching.switch(vocabulary, given, Random(seed)) for seed in range(60)]
    assert set(map(words, found)) == {"బడిలో", "బడి లో", "office లో"}
    assert {example[1] for example in found if example[1:]} == {Token("లో", "ADP", "te", "I-NP")}


def test_icon_tags_follow_the_corpus_only_where_they_fit():
    gold = [Token("ta", None, "bn", tag="PSP"), Token("korle", None, "bn", tag="N_NN")]
    taught = [Token("Ta", "PART", "bn"), Token("korle", "VERB", "bn"), Token("to", "PART", "bn")]
    found = with_tags([sentence_of(gold), sentence_of(taught)], "icon")
    assert [one.tags for one in found] == [
        ["PSP", "N_NN"],
        ["PSP", "V_VM", "RP_RPD"],
    ]
