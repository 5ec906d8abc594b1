"""Our CoNLL-U passes UD's own validator."""

import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_indic_hmm.corpus import Sentence, read_string
from spacy_indic_hmm.corpus.formats.conll_writer import write_conllu
from spacy_indic_hmm.tagging import inputs

EVERYDAY = Path(__file__).parents[2] / "configs/texts/sentences-annotated"
OLD = """# sent_id = 1
# text = Ram aaya !
1\tRam\t_\tPROPN\tPROPN\t_\t_\t_\t_\tChunkId=NP|Lang=ne
2\taaya\t_\tVERB\tVERB\t_\t_\t_\t_\tChunkId=VG|Lang=hi
3\t!\t_\tPUNCT\tPUNCT\t_\t_\t_\t_\tLang=univ

"""


def complaints(conllu, *options):
    Path("checked.conllu").write_text(conllu, "utf-8")
    code = "import sys; from udtools.cli import main; sys.exit(main())"
    options = options or ("--lang", "hi", "--level", "2")
    command = [sys.executable, "-c", code, *options, "checked.conllu"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    return done.stdout + done.stderr if done.returncode else ""


@pytest.fixture
def files(save):
    return [
        save("a.txt", "\u095eोन cafe\u0301 में है। Ram ne 😀 bheja\n"),
        save("b.conllu", OLD),
        save("c.conllu", OLD.replace("# sent_id = 1\n", "")),
        save(
            "d.jsonl", '{"words": [" New  Delhi", "a\\u00a0b"], "id": "x/1 y", "text": "t"}\n' * 2
        ),
        save("e.jsonl", '{"text": "घर", "sent_id": 3, "by": "a\\nb"}\n'),
        "b.conllu",
        "a.txt",
    ]


def test_the_validator_can_object():
    assert "invalid-head" in complaints(OLD)


@pytest.mark.parametrize("flags", ["", "--confidence", "--nbest 2", "--jobs 2"])
def test_tagged_files_are_valid(run, files, monkeypatch, flags):
    monkeypatch.setattr(inputs, "_BATCH_WORDS", 2)
    conllu = run("tag", "-m", "hi_en", *files, *flags.split()).out
    assert complaints(conllu) == ""
    assert set(re.findall(r"\bLang=(\w+)", conllu)) == {"hi", "en"}
    if "jobs" in flags:
        assert conllu == run("tag", "-m", "hi_en", *files).out


def everyday(language):
    return re.sub(r"/\S+", "", (EVERYDAY / f"{language}-dev.txt").read_text("utf-8"))


def test_every_languages_trees_keep_the_rules_of_ud(run, save):
    texts = [save(path.name, everyday(path.name[:2])) for path in EVERYDAY.glob("??-dev.txt")]
    conllu = run("tag", "--commercial", *texts).out + run("tag", "-m", "ur", "ur-dev.txt").out
    assert conllu.count("\tnsubj\t") > 400
    report = complaints(conllu, "--lang", "ud", "--level", "3", "--max-err", "0")
    assert re.findall(r"\[L[123] (?:SYNTAX|FORMAT).*", report) == []


@pytest.mark.parametrize("name", ["mr", "ta"])
def test_only_the_case_of_a_written_postposition_is_unknown_to_the_validator(run, save, name):
    conllu = run("tag", "-m", name, save("text.txt", everyday(name))).out
    report = complaints(conllu, "--lang", name, "--level", "4", "--max-err", "0")
    found = re.findall(r"\[L4 MORPHO.*", report)
    assert "Tense=Past" in conllu
    assert not [x for x in found if not re.search("feature Case .* UPOS (NOUN|PROPN|PRON) ", x)]


def test_labels_that_are_no_language_read_from_either_key(run, save):
    new = run("convert", save("old.conllu", OLD)).out
    assert new == OLD.replace("Lang=ne", "LangLabel=ne").replace("Lang=univ", "LangLabel=univ")
    assert read_string(new)[0].langs == read_string(OLD)[0].langs == ["ne", "hi", "univ"]


def test_nepali_in_a_treebank_stays_nepali(run, save):
    treebank = "# sent_id = a\n# text = घर\n1\tघर\t_\tNOUN\t_\t_\t0\troot\t_\tLang=ne\n\n"
    assert run("convert", save("in.conllu", treebank)).out == treebank


@given(
    st.text(st.characters(min_codepoint=0x900, max_codepoint=0xDFF) | st.sampled_from("e\u0301"))
)
def test_every_word_is_composed(word):
    word = unicodedata.normalize("NFD", f"क{word}ো")
    [block] = write_conllu([Sentence([word])])
    assert block.decode().splitlines()[2].split("\t")[1] == unicodedata.normalize("NFC", word)
