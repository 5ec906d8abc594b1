"""The bundled detector, and detectors that users train."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nltk_ext
from nltk_ext import LanguageDetector
from spacy_indic_hmm import Detection, IndicHmmError, detect_language
from spacy_indic_hmm.archive import ModelFileError
from spacy_indic_hmm.detection.plain_pieces import quick_words_in
from spacy_indic_hmm.detection.words import words_in
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.text.contractions import CONTRACTED_NOT

# Model-written, and in no training text.
TEXTS = {
    ("bn", "Beng"): "দোকানটা আজ সকালে বন্ধ ছিল, তাই কিছু কিনতে পারিনি।",
    ("gu", "Gujr"): "દુકાન આજે સવારે બંધ હતી.",
    ("hi", "Deva"): "दुकान आज सुबह बंद थी, इसलिए कुछ नहीं खरीदा।",
    ("kn", "Knda"): "ಅಂಗಡಿ ಇವತ್ತು ಬೆಳಿಗ್ಗೆ ಮುಚ್ಚಿತ್ತು.",
    ("ml", "Mlym"): "കട ഇന്ന് രാവിലെ അടച്ചിരുന്നു.",
    ("mr", "Deva"): "दुकान आज सकाळी बंद होते, म्हणून काही घेतले नाही.",
    ("or", "Orya"): "ଦୋକାନ ଆଜି ସକାଳେ ବନ୍ଦ ଥିଲା।",
    ("pa", "Guru"): "ਦੁਕਾਨ ਅੱਜ ਸਵੇਰੇ ਬੰਦ ਸੀ।",
    ("ta", "Taml"): "கடை இன்று காலை மூடியிருந்தது.",
    ("te", "Telu"): "దుకాణం ఈరోజు ఉదయం మూసి ఉంది.",
    ("ur", "Arab"): "دکان آج صبح بند تھی، اس لیے کچھ نہیں خریدا۔",
    ("bn", "Latn"): "dokan ta aaj sokale bondho chilo tai kichu kinte parini",
    ("gu", "Latn"): "dukan aaje savare bandh hati etle kai lidhu nathi",
    ("hi", "Latn"): "dukan aaj subah band thi isliye kuch nahi kharida",
    ("kn", "Latn"): "angadi ivattu belagge muchittu adakke enu togolilla",
    ("ml", "Latn"): "kada innu raavile adachirunnu athukond onnum vangiyilla",
    ("mr", "Latn"): "dukan aaj sakali band hota mhanun kahi ghetla nahi",
    ("or", "Latn"): "dokana aaji sakale banda thila sethipain kichi kinili nahin",
    ("pa", "Latn"): "dukaan ajj savere band si is karke kujh nahi leya",
    ("ta", "Latn"): "kadai inniku kaalaila moodi irundhuchu adhanala onnum vaangala",
    ("te", "Latn"): "shop eeroju podduna moosi undi anduke emi konaledu",
    ("en", "Latn"): "the shop was closed this morning so I bought nothing",
    ("as", "Beng"): "দোকানখন আজি ৰাতিপুৱা বন্ধ আছিল, সেয়ে একো কিনিব নোৱাৰিলোঁ।",
    ("ne", "Deva"): "पसल आज बिहान बन्द थियो, त्यसैले केही किनिनँ।",
    ("sa", "Deva"): "आपणः अद्य प्रातः पिहितः आसीत् अतः किमपि न क्रीतवान्।",
    ("mai", "Deva"): "दोकान आइ भोरे बन्न छल, तेँ हम किछु नहि किनलहुँ।",
    ("und", "Latn"): "la tienda estaba cerrada esta mañana y no compré nada",
    ("und", "Arab"): "كان المتجر مغلقا هذا الصباح فلم أشتر شيئا",
    ("und", "Cyrl"): "магазин был закрыт сегодня утром",
}
KINDS = [
    ("pelam dorvi", "one"),
    ("dorvi samel pelam", "one"),
    ("xitu kaxo", "two"),
    ("uxit", "two"),
]


@pytest.mark.parametrize(("variety", "text"), TEXTS.items())
def test_a_language_is_found_in_its_script(variety, text):
    found = detect_language(text)
    assert (found.language, found.script) == variety
    assert 0.5 < found.probability < 1


def test_both_packages_give_the_same_tuple():
    found = nltk_ext.detect_language("padam nalla irukku")
    assert found == detect_language("padam nalla irukku") == Detection("ta", "Latn", found[2])
    assert found.probability > 0.9


def test_detecting_loads_neither_spacy_nor_nltk():
    script = "import sys, spacy_indic_hmm as s; s.detect_language('a'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "numpy" in loaded.split()
    assert not {"spacy", "nltk"} & set(loaded.split())


@pytest.mark.parametrize(
    ("text", "variety"),
    [
        ("aap ka bohat shukriya, Allah aap ko khush rakhe", ("hi", "Latn")),
        ("delivery was on time but packing romba mosama irundhuchu", ("ta", "Latn")),
        ("Samsung customer care कडून काहीच उत्तर आले नाही", ("mr", "Deva")),
        ("Airtel network speed మాత్రం బాగుంది", ("te", "Telu")),
        ("Ordered biryani from Swiggy in Hyderabad and it came cold", ("en", "Latn")),
    ],
)
def test_mixed_text_has_its_indian_language_and_names_do_not_count(text, variety):
    assert detect_language(text)[:2] == variety


@pytest.mark.parametrize(
    "text", ["", " \n", "123 ...", "👍👍", "https://example.org/x @ravi #sale"]
)
def test_a_text_without_words_has_no_language(text):
    assert detect_language(text) == Detection("und", "Zyyy", 0.0)


@pytest.mark.parametrize("variety", [("ta", "Latn"), ("ur", "Arab"), ("bn", "Beng")])
def test_the_way_of_typing_does_not_matter(variety):
    text = TEXTS[variety]
    for other in (
        text.upper(),
        normalize("NFD", text),
        f"\ufeff@user {text}!!! 😀 https://t.co/abcdef",
        text.replace(" ", "\u00a0"),
    ):
        assert detect_language(other) == detect_language(text)


def test_few_or_shared_words_give_a_low_probability():
    assert detect_language("दुकान").probability < 0.9
    assert detect_language("Ravi Kumar").probability < 0.8
    assert detect_language("भारत माझा देश आहे").probability > 0.95


def test_listed_languages_settle_a_doubt_but_do_not_overrule_the_text():
    assert detect_language("भारत", ["mr", "ta"]).language == "mr"
    assert detect_language(TEXTS["kn", "Latn"], ["hi", "en"]).language == "und"
    assert detect_language(TEXTS["kn", "Knda"], "hi").language == "und"
    assert detect_language(TEXTS["hi", "Latn"], "ur").language == "hi"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((None,), "Expected a text"), ((["a"],), "Expected a text"), (("a", ["tam"]), "ta, te")],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(IndicHmmError, match=message):
        detect_language(*arguments)


@given(st.text())
def test_any_text_gets_an_answer(text):
    found = detect_language(text)
    assert found.language in {"und", *LanguageDetector.load().languages}
    assert 0 <= found.probability < 1


def test_a_full_cache_and_threads_change_no_answer():
    def work(start):
        detect_language(" ".join(f"w{n}x" for n in range(start, start + 45_000)))
        return [detect_language(text)[:2] for text in TEXTS.values()]

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(work, range(0, 135_000, 45_000))) == [list(TEXTS)] * 3


def test_a_user_trains_saves_and_loads(tmp_path):
    own = LanguageDetector.train(KINDS)
    own.save(tmp_path / "own.hmm")
    for copy in own, LanguageDetector.load(tmp_path / "own.hmm"), pickle.loads(pickle.dumps(own)):
        assert copy.languages == ["one", "two"]
        assert [copy.detect(x).language for x in ("pelamel", "xaxit", "घर")] == [
            "one",
            "two",
            "und",
        ]


def test_a_language_is_added_to_the_bundled_ones():
    tulu = ["yaan illag pope", "eer encha ullar", "vanas aanda", "yaan barpuji", "eer olpa ullar"]
    own = LanguageDetector.train([(x, "tcy") for x in tulu], base="detector")
    assert own.detect("eer encha barpuji").language == "tcy"
    assert [own.detect(text)[:2] for text in TEXTS.values()] == list(TEXTS)
    assert own.card["licence"] == LanguageDetector.load().card["licence"]


@pytest.mark.parametrize(
    ("labelled", "message"),
    [
        ([], "nothing to learn"),
        (["some text"], "pair of a text"),
        ([("text", "")], "pair of a text"),
        ([("123", "xx")], "have no words"),
        ([("hi", f"text {n}") for n in range(200)], "Give each text first"),
    ],
)
def test_bad_training_data_is_named(labelled, message):
    with pytest.raises(IndicHmmError, match=message):
        LanguageDetector.train(labelled)


def test_another_file_is_refused(tmp_path):
    (tmp_path / "cut.hmm").write_bytes(LanguageDetector.train(KINDS).content[:-40])
    with pytest.raises(ModelFileError, match="damaged"):
        LanguageDetector.load(tmp_path / "cut.hmm")
    with pytest.raises(ModelFileError, match="language detector is needed"):
        LanguageDetector.load(storage.locate("pa"))


def test_the_first_released_format_opens(request):
    own = LanguageDetector.load(request.path.parent / "format-1.hmm")
    assert [own.detect(x).language for x in ("pelamel", "xaxit")] == ["one", "two"]


@settings(max_examples=2000)
@given(st.text(st.sampled_from("@#_😀ahlLox'.,!।कि़्ाेंऩ\u200dোোாொിൻکي\u064eé१-:"), max_size=6))
def test_the_short_cut_for_plain_words_changes_nothing(piece):
    assert quick_words_in(piece) == words_in(piece)


@pytest.mark.parametrize("word", sorted(CONTRACTED_NOT))
def test_a_contraction_is_english_however_it_is_typed(word):
    assert detect_language(f"the fan {word} work").language == "en"
    assert quick_words_in(f"{word.upper()}!") == words_in(word)
