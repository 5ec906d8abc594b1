"""The models on what people really write: comments, chat, and text unlike the treebank's."""

import gzip
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import pytest

import spacy_indic_hmm
from spacy_indic_hmm.corpus import Sentence, read
from spacy_indic_hmm.corpus.tagsets import possible_upos
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.recipes.definition.reading import read_recipe
from spacy_indic_hmm.recipes.fitting import scoring
from spacy_indic_hmm.recipes.preparing.cleaning import Standardiser
from spacy_indic_hmm.text.tokens import tokenize

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

CONFIGS = Path(__file__).parents[2] / "configs"
model, pipeline = cache(storage.load), cache(spacy_indic_hmm.load)


def tagged(name, rows):
    sentences = list(map(Sentence, rows))
    model(name).label(sentences)
    return sentences


@cache
def comments():
    """About 300 model-labelled comments and chat lines, which no model learns."""
    clean = Standardiser(read_recipe(CONFIGS / "models/hi_en.toml").corpora["comments"], "upos")
    return list(map(clean, read(CONFIGS / "texts/comments-dev.txt")))


@pytest.mark.parametrize(
    ("name", "measure", "floor"),
    [
        ("hi_en", "UPOS", 96.3),
        ("hi_en", "lower-case PROPN recall", 95),
        ("hi_en", "noun chunk F1", 93),
        ("hi", "UPOS", 95),
        ("hi_open", "UPOS", 95),
    ],
)
def test_comments(name, measure, floor):
    gold = comments()
    assert model(name).seen(gold) == 0
    assert scoring.measure(measure, gold, scoring.predict(model(name), gold)) >= floor


HINGLISH = [
    "ghar/NOUN pe/ADP hu",
    "app/NOUN bekar/ADJ hai/AUX",
    "aap/PRON kaise ho",
    "app/PRON kaise ho",
    "mai/PRON ghar/NOUN main/ADP hu",
    "main/PRON ghar me hu",
    "the main/ADJ reason",
    "अच्छा/ADJ ऐप/NOUN है",
    "मेरा भाई घर/NOUN गया/VERB ।",
    "mujhe pta/NOUN nahi",
    # Words with one spelling key.
    "meri car/NOUN kharab hai",
    "ye kaam/NOUN kar/VERB do",
    "paise kam/ADJ hain",
    "iska bill/NOUN nahi mila",
    "usko mail/NOUN bhejo",
    # Names that no list has.
    "maine zorvika/PROPN se order kiya",
    "We flew to Tashkent/PROPN with Halvorsen/PROPN .",
]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("hi_en", text) for text in HINGLISH),
        ("mr", "बघा/VERB कसा गडगडला/VERB बाजार/NOUN"),
        ("mr", "डगमगला/VERB नाही तो/PRON संकटात/NOUN"),
        ("mr", "पाहा कशी भिरभिरली/VERB पाखरे/NOUN"),
        ("mr", "दार लाव/VERB आणि दिवा बंद कर/VERB"),
        ("kn", "ಈ phone/NOUN ತುಂಬಾ good/ADJ , but/CCONJ it/PRON is/AUX slow/ADJ"),
        ("ur", "میں/PRON چائے/NOUN پی/VERB رہا ہوں"),
        ("bn_en", "ami/PRON bhat/NOUN khabo/VERB"),
        ("bn_en", "tumi/PRON kothay jaccho/VERB"),
        ("bn_en", "আমি/PRON office/NOUN এ/ADP যাচ্ছি/VERB , pore kotha/NOUN bolbo/VERB"),
        ("te_en", "nenu/PRON repu office/NOUN ki/ADP veltanu/VERB"),
        ("te_en", "నేను/PRON lunch/NOUN చేశాను/VERB , nuvvu/PRON tinnava/VERB ?"),
        ("mr_en", "mi/PRON udya office/NOUN la/ADP janar/VERB nahi/AUX"),
        ("mr_en", "मी/PRON lunch/NOUN केलं/VERB , tu/PRON jevlas/VERB ka ?"),
    ],
)
def test_everyday_words(name, text):
    pairs = [token.partition("/")[::2] for token in text.split()]
    [found] = tagged(name, [[word for word, _ in pairs]])
    assert [tag and upos for (_, tag), upos in zip(pairs, found.upos, strict=True)] == [
        tag for _, tag in pairs
    ]


@pytest.mark.parametrize("name", ["hi", "hi_en", "hi_open"])
@pytest.mark.parametrize(
    ("text", "place", "upos"),
    [
        ("पहले मैं आया", 0, "ADV"),
        ("वह खाने से पहले आया", 3, "ADP"),
        ("घर के बाहर पेड़ है", 2, "ADP"),
        ("वह बाहर गया", 1, "ADV"),
        ("यहाँ पानी कम है", 2, "ADJ"),
        ("इसकी कीमत अधिक है", 2, "ADJ"),
    ],
)
def test_upos_depends_on_context(name, text, place, upos):
    assert pipeline(name)(text)[place].pos_ == upos


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("is bug ko jaldi fix karo", ["is bug"]),
        ("phone baar baar hang hota hai", ["phone"]),
        ("मेरा ऑर्डर कैंसिल कर दो", ["मेरा ऑर्डर"]),
        ("network me problem ho rahi hai", ["network", "problem"]),
    ],
)
def test_noun_chunks_leave_out_adverbs_and_the_nouns_of_light_verbs(text, phrases):
    assert [chunk.text for chunk in pipeline("hi_en")(text).noun_chunks] == phrases


USUAL = {
    "ADP": "ko ki ke ka se me liye k ne par mein pe tak wale m sath pr baad mei per",
    "PRON": "kya ye koi jo aap kuch tum mujhe mere sab wo tu apne hum mera ap sb muje",
    "PART": "to nahi bhi hi nhi na ji toh b ni mat v nai",
    "AUX": "hai h tha hain raha rahe gaya hu thi sakta rha gya hy",
    "VERB": "kar karo kiya hoga kr karne hota aa bol dekh lagta chal bola kha",
    "NOUN": "bhai desh log aaj sir baat din kal kaam ghar maa naam pata pta yaar app badhai jai",
    "ADV": "ab bahut jab abhi kyu kabhi pehle fir kab kaise yaha bilkul hamesha",
    "ADJ": "kam sahi band galat acha bada kharab pura khush naya thik",
    "PROPN": "modi bjp pakistan india congress delhi rahul kangna godse twitter",
    "INTJ": "please plz abe haan bc",
}


def test_the_usual_tags_of_the_commonest_real_words(corpora):
    rows = []
    for path in corpora.glob("romanised-text/hi-*.gz"):
        with gzip.open(path, "rt", encoding="utf-8") as file:
            rows += [tokenize(line.strip())[0] for line in file]
    counts = defaultdict(Counter)
    for sentence in tagged("hi_en", rows):
        for word, upos in zip(sentence.words, sentence.upos, strict=True):
            counts[word.lower()][upos] += 1
    wanted = {word: upos for upos, words in USUAL.items() for word in words.split()}
    assert {word: counts[word].most_common(1)[0][0] for word in wanted} == wanted


def test_capitalised_english_names_are_seldom_nouns(corpora):
    gold = list(read(corpora / "english-pud/en_pud-ud-test.conllu"))
    found = Counter(
        upos
        for right, guessed in zip(gold, tagged("hi_en", [s.words for s in gold]), strict=True)
        for word, wanted, upos in zip(right.words, right.upos, guessed.upos, strict=True)
        if wanted == "PROPN" and word[0].isupper()
    )
    assert found["NOUN"] < 0.12 * found.total()


@pytest.mark.parametrize(("name", "floor"), [("hi", 97.5), ("hi_open", 93)])
def test_upos_fits_the_treebanks_tags(corpora, name, floor):
    gold = list(read(corpora / "hindi-hdtb/ssf/test"))
    fits = [
        upos in possible_upos(tag, "iiit")
        for right, guessed in zip(gold, tagged(name, [s.words for s in gold]), strict=True)
        for tag, upos in zip(right.tags, guessed.upos, strict=True)
    ]
    assert 100 * sum(fits) / len(fits) >= floor
