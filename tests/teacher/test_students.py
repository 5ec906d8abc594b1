"""A teacher through every interface. The student must learn words that only raw text has."""

import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.training import Example

from nltk_ext import HMMTagger
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.docs import to_doc
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train
from spacy_indic_hmm.recipes import building
from spacy_indic_hmm.recipes.definition.reading import read_recipe
from spacy_indic_hmm.recipes.preparing.held_out import HeldOut
from spacy_indic_hmm.recipes.preparing.library import Library
from spacy_indic_hmm.recipes.preparing.preparation import Preparation
from spacy_indic_hmm.recipes.tokens import tokens_of

# With the word as its only feature, a student can label nothing that it was not taught.
WORDS_ONLY = "word[0]"
CORPORA = """
language = "xx"
description = "A toy."
corpora.gold = { name = "Gold", makers = "us", licence = "CC0", terms = "open", tagset = "upos", parts.all = ["gold.conllu"] }
corpora.raw = { name = "Raw", makers = "us", licence = "CC0", terms = "open", reader = "text", parts.all = ["raw.txt"] }
corpora.bert = { name = "tiny-bert", makers = "us", licence = "MIT", terms = "open" }
"""  # noqa: E501
WITHOUT = """
import sys
class Absent:
    def find_spec(self, name, *_):
        if name in {}:
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, Absent())
from spacy_indic_hmm.cli.main import main
sys.exit(main())
"""
GOLD = '[[data]]\nparts = ["gold/all"]\ntasks = ["langid", "tagger", "chunker"]\n'


def tags_of(model, sentences):
    copies = [Sentence(sentence.words) for sentence in sentences]
    model.label(copies)
    return [copy.tags for copy in copies]


def flags(options):
    return [x for name, value in options.items() for x in (f"--{name.replace('_', '-')}", value)]


def run_without(modules, *args):
    command = [sys.executable, "-c", WITHOUT.format(modules), *map(str, args)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_the_command_teaches_every_task_and_says_so(cli, options, files, unseen, tmp_path):
    command = ["train", files[0], "--unlabelled", files[1], *flags(options), "-o"]
    cli(*command, tmp_path / "my.hmm", "--features", WORDS_ONLY)
    model = storage.load(tmp_path / "my.hmm")
    labelled = [Sentence(sentence.words) for sentence in unseen]
    model.label(labelled)
    assert [(s.tags, s.langs, s.chunks) for s in labelled] == [
        (s.tags, s.langs, s.chunks) for s in unseen
    ]
    assert all(model[task].knows(["pula"]) == [True] for task in ("langid", "tagger", "chunker"))
    card = " ".join(cli("models", tmp_path / "my.hmm").stdout.split())
    assert "teacher tiny-bert " in card
    assert f"{sum(len(s.words) for s in unseen):,} model-labelled tokens" in card
    assert model.seen(unseen) == 0
    # A second student needs only the cache.
    done = run_without(["torch", "transformers"], *command, tmp_path / "two.hmm", "--passes", 3)
    assert done.returncode == 0, done.stderr


def test_a_missing_library_names_its_install_command(options, files, tmp_path):
    command = ["train", files[0], "--unlabelled", files[1], *flags(options), "-o", tmp_path / "m"]
    done = run_without(["torch"], *command)
    assert done.returncode != 0
    assert done.stderr.endswith('Run: pip install "torch" "transformers"\n')


@pytest.mark.parametrize("method", [{"features": WORDS_ONLY}, {"method": "generative"}])
def test_nltk(options, gold, unseen, method):
    tagged = [list(zip(sentence.words, sentence.tags, strict=True)) for sentence in gold]
    text = (sentence.words for sentence in unseen)
    tagger = HMMTagger.train(tagged, unlabelled=text, **options, **method)
    assert tags_of(tagger.model, unseen) == [sentence.tags for sentence in unseen]
    assert all(tagger.model["tagger"].knows(unseen[0].words))


def test_spacy_components_share_one_teacher(options, gold, unseen, files, teacher_cache):
    nlp = spacy.blank("xx")
    config = options | {"teacher": str(options["teacher"]), "unlabelled": str(files[1])}
    nlp.add_pipe("hmm_tagger", config=config | {"features": WORDS_ONLY})
    chunker = nlp.add_pipe("hmm_chunker", config=config)
    docs = [to_doc(sentence, nlp.vocab) for sentence in gold]
    nlp.initialize(lambda: [Example(nlp.make_doc(doc.text), doc) for doc in docs])
    assert [token.tag_ for token in nlp(" ".join(unseen[0].words))] == unseen[0].tags
    assert all(chunker.hmm["chunker"].knows(unseen[0].words))
    assert len(list((teacher_cache / "teachers").iterdir())) == 1


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"teacher": "x"}, "needs text to label"),
        ({"teacher": "x", "unlabelled": [[]]}, "text is empty"),
        ({"teacher": "x", "unlabelled": [["a"]], "base": "te"}, "Drop `base` or `teacher`"),
        ({"teacher": 3, "unlabelled": [["a"]]}, "a name on Hugging Face or a folder"),
        ({"teacher_passes": 3}, "needs a `teacher`"),
        ({"teacher": "x", "unlabelled": [["a"]], "teacher_layers": 0}, "from 1 to"),
        ({"teachr": "x"}, "Did you mean teacher"),
    ],
)
def test_what_cannot_work_is_refused_at_once(gold, given, message, teacher_cache):
    with pytest.raises(IndicHmmError, match=message):
        train(gold, **given)
    assert not teacher_cache.exists()


@pytest.fixture
def recipes(options, files, tmp_path):
    """Write a teacher's recipe and its student's, and read the student's."""
    own = "".join(f"{name} = {value!r}\n" for name, value in options.items() if name != "teacher")
    own += f"teacher = {Path(options['teacher']).as_posix()!r}\n"

    def written(student, old="", new=""):
        (tmp_path / "teacher.toml").write_text((CORPORA + own + GOLD).replace(old, new))
        head = f"{CORPORA}options.tagger.features = {WORDS_ONLY!r}\n"
        (tmp_path / "student.toml").write_text(head + student.replace("OWN\n", own))
        return read_recipe(tmp_path / "student.toml")

    return written


TAUGHT = '[[data]]\nparts = ["raw/all"]\nsteps = ["label"]\ntasks = ["tagger"]\n'


@pytest.mark.parametrize(
    "student",
    [
        f'OWN\nunlabelled = ["raw/all"]\n{GOLD}',
        f'teacher = "teacher.toml"\n{TAUGHT}',
        f'{TAUGHT}teacher = "teacher.toml"\n',
    ],
    ids=["own", "borrowed", "borrowed for some data"],
)
def test_recipes(recipes, student, unseen, tmp_path):
    recipe = recipes(f'terms = "open"\n{student}')
    model = building.build(recipe, Library(recipe, tmp_path))
    assert tags_of(model, unseen) == [sentence.tags for sentence in unseen]
    assert model.card["teacher"] == "tiny-bert"
    assert {corpus["name"] for corpus in model.card["corpora"]} == {"Gold", "Raw", "tiny-bert"}
    assert model.card["trained_on"]["model-labelled tokens"] == sum(len(s.words) for s in unseen)


def test_a_tagger_of_ours_can_be_a_recipes_teacher(recipes, unseen, tmp_path):
    recipe = recipes(f'teacher = ["gold/all"]\n{TAUGHT}')
    examples = Preparation(recipe, Library(recipe, tmp_path)).examples("tagger", HeldOut([]))
    right = {word: tag for s in unseen for word, tag in zip(s.words, s.tags, strict=True)}
    # It leaves out the tags that it is unsure of.
    assert {t.tag and t.tag == right[t.word] for e in examples for t in tokens_of(e)} == {
        True,
        None,
    }
    word = next(t.word for e in examples for t in tokens_of(e) if t.tag)
    [taught] = Preparation(recipe, Library(recipe, tmp_path)).teacher.label(
        [Sentence([word], upos=["INTJ"])], "upos"
    )
    assert taught.tags[0] == "INTJ" != right[word]


@pytest.mark.parametrize(
    ("old", "new", "source"),
    [
        ('"open", tagset', '"non-commercial", tagset', "Gold"),
        ('"open", tagset', '"none stated", tagset', "Gold"),
        ('"MIT", terms = "open"', '"NC", terms = "non-commercial"', "tiny-bert"),
        ('name = "tiny-bert"', 'name = "another"', "tiny-bert"),
    ],
)
def test_open_terms_are_refused_if_a_teacher_lacks_them(recipes, old, new, source):
    student = f'teacher = "teacher.toml"\n{TAUGHT}'
    assert recipes(student, old, new)
    with pytest.raises(IndicHmmError, match=f"claims the terms.* uses {source},"):
        recipes(f'terms = "share-alike"\n{student}', old, new)


def test_a_teacher_that_learned_the_test_set_is_refused(recipes, tmp_path):
    test = '[[test]]\nname = "gold"\nparts = ["gold/all"]\nmeasures = ["tags"]\n'
    recipe = recipes(f'teacher = "teacher.toml"\n{TAUGHT}{test}')
    with pytest.raises(IndicHmmError, match="learns sentences that student holds out"):
        building.build(recipe, Library(recipe, tmp_path))


def test_a_recipe_cannot_teach_itself(recipes):
    with pytest.raises(IndicHmmError, match="is its own teacher"):
        recipes(f'teacher = "student.toml"\n{TAUGHT}')


def test_a_string_among_sentences_is_not_taken_for_letters(gold):
    with pytest.raises(IndicHmmError, match="sentences of words, not strings"):
        train(gold, unlabelled=[["pula", "pulo"], "pula pulo"])
