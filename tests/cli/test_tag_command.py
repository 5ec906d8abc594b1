import math
import subprocess
import sys
from pathlib import Path

import conllu
import pytest

from spacy_indic_hmm.corpus import FORMATS

TEXT = "राम घर गया।"
TREEBANK = """# newdoc id = d1
# sent_id = s7
# text = राम घर गया।
1\tराम\tराम\tX\tUNK\tCase=Nom\t3\tnsubj\t3:nsubj\tTranslit=ram
2\tघर\tघर\t_\t_\t_\t3\tobl\t_\t_
3-4\tगया।\t_\t_\t_\t_\t_\t_\t_\t_
3\tगया\tजा\t_\t_\t_\t0\troot\t_\t_
4\t।\t।\t_\t_\t_\t3\tpunct\t_\t_

"""


def test_text_gets_all_of_the_models_tasks(tag):
    first, second = tag("--text", TEXT + "वह school गया था।", "--to", "jsonl").records()
    assert first["words"] == ["राम", "घर", "गया", "।"]
    assert first["tags"] == ["NNP", "NN", "VM", "SYM"]
    assert first["upos"] == ["PROPN", "NOUN", "VERB", "PUNCT"]
    assert second["langs"] == ["hi", "en", "hi", "hi", "univ"]
    assert second["chunks"] == ["B-NP", "B-NP", "B-VGF", "I-VGF", "B-BLK"]


def test_genitives_join_on_request(run):
    arguments = "tag", "-m", "hi", "--text", "राम का बेटा आया", "--to", "jsonl", "--join-genitives"
    assert run(*arguments).records()[0]["chunks"] == ["B-NP", "I-NP", "I-NP", "B-VGF"]


def test_tasks_chooses_among_them(tag, run, corpus):
    [record] = tag("--text", TEXT, "--tasks", "langid", "--to", "jsonl").records()
    assert record.keys() == {"words", "langs", "spaces"}
    assert "tagger first" in tag("--text", TEXT, "--tasks", "chunker", ok=False).err
    run("train", corpus, "--tasks", "tagger", "-o", "m.hmm")
    done = run("tag", "-m", "m.hmm", "--text", TEXT, "--tasks", "chunker", ok=False)
    assert "no chunker, only: tagger" in done.err


def test_standard_input_to_conllu(cli, model):
    [sentence] = conllu.parse(cli("tag", "--model", model, stdin=TEXT).stdout)
    assert sentence.metadata["text"] == TEXT
    assert [token["xpos"] for token in sentence] == ["NNP", "NN", "VM", "SYM"]


def test_empty_input_gives_empty_output(tag, save):
    assert tag("--text", "").out == tag(save("empty.txt", " \n")).out == ""


def test_conllu_keeps_its_comments_and_other_columns(tag, save):
    lines = tag(save("in.txt", TREEBANK)).out.splitlines()
    for old, new in zip(TREEBANK.splitlines(), lines, strict=True):
        assert (
            old.split("\t")[:3] + old.split("\t")[5:9] == new.split("\t")[:3] + new.split("\t")[5:9]
        )
    assert lines[3].split("\t")[3:5] == ["PROPN", "NNP"]
    assert "Translit=ram" in lines[3]


@pytest.mark.parametrize(
    "format", sorted(FORMATS.keys() - {"docbin", "text", "tokens", "entity-tags"})
)
def test_any_corpus_format_is_recognised_and_tagged_anew(tag, run, corpus, format):
    run("convert", corpus, "--tagset", "bis", "--to", format, "-o", "in")
    assert tag("in", "--to", "slash").out == run("convert", corpus, "--to", "slash").out


def test_tokenized_lines_stay_as_they_are(tag, save):
    [record] = tag(save("in.txt", "गया। राम?\n"), "--from", "tokens", "--to", "jsonl").records()
    assert record["words"] == ["गया।", "राम?"]


def test_confidence_is_there_only_when_asked_for(tag):
    assert "Confidence" not in tag("--text", TEXT).out
    [record] = tag("--text", TEXT, "--confidence", "--to", "jsonl").records()
    assert [0.5 < value <= 1 for value in record["confidence"]] == [True] * 4
    assert "no place" in tag("--text", TEXT, "--confidence", "--to", "slash", ok=False).err


def test_tagset_changes_the_tags_but_not_the_chunks(tag):
    [own], [bis] = (
        tag("--text", TEXT, "--to", "jsonl", *x).records() for x in ([], ["--tagset=bis"])
    )
    assert bis == own | {"tags": ["N_NNP", "N_NN", "V_VM", "RD_PUNC"]}


def test_lexicon_and_decoder(tag, save):
    flags = ["--lexicon", save("l.txt", "घर PROPN\n"), "--decoder", "astar", "--beam", "inf"]
    assert tag("--text", TEXT, "--to", "slash", *flags).out == "राम/NNP घर/NNP गया/VM ।/SYM\n"
    assert "beam" in tag("--text", TEXT, "--beam", "-1", ok=False).err


def test_keep_tags_decodes_around_them(run, save):
    save("c.txt", "x_NN y_VM\nx_JJ y_NN\nx_NN y_VM\n" * 5)
    run("train", "c.txt", "--method", "generative", "-o", "m.hmm")
    save("in.jsonl", '{"words": ["x", "y"], "tags": ["JJ", null]}\n')
    command = ["tag", "-m", "m.hmm", "in.jsonl", "--to", "slash"]
    assert run(*command).out == "x/NN y/VM\n"
    assert run(*command, "--keep-tags").out == "x/JJ y/NN\n"
    assert run(*command, "--keep-tags", "--tagset", "bis").out == "x/JJ y/N_NN\n"
    save("in.jsonl", '{"words": ["x", "y"], "tags": [null, "N_NN"]}\n')
    assert run(*command, "--keep-tags", "--tagset", "bis").out == "x/JJ y/N_NN\n"
    save("in.jsonl", '{"words": ["x", "y"], "tags": ["MINE", null], "upos": ["ADJ", null]}\n')
    assert run(*command, "--keep-tags").out == "x/MINE y/NN\n"


def test_given_languages_are_kept_unless_overwritten(tag, save):
    save("in.jsonl", '{"words": ["राम", "घर"], "langs": ["en", null]}\n')
    assert tag("in.jsonl", "--to", "jsonl").records()[0]["langs"] == ["en", "hi"]
    [record] = tag("in.jsonl", "--to", "jsonl", "--overwrite-languages").records()
    assert record["langs"] == ["hi", "hi"]


def test_nbest_ranks_distinct_sequences(tag, save):
    records = tag("--text", TEXT, "--nbest", 3, "--to", "jsonl").records()
    scores = [record["log_probability"] for record in records]
    assert [record["rank"] for record in records] == [1, 2, 3]
    assert records[0]["tags"] == ["NNP", "NN", "VM", "SYM"]
    assert len({tuple(record["tags"]) for record in records}) == 3
    assert scores == sorted(scores, reverse=True)
    assert 0.5 < sum(map(math.exp, scores)) < 1.001
    parsed = conllu.parse(tag(save("in.conllu", TREEBANK), "--nbest", 2).out)
    assert [(s.metadata["sent_id"], s.metadata["rank"]) for s in parsed] == [
        ("s7-1", "1"),
        ("s7-2", "2"),
    ]


def test_output_never_destroys_an_input_or_an_earlier_result(tag, save, model):
    save("in.txt", TEXT)
    save("l.txt", "घर NN\n")
    for output in "in.txt", "l.txt", model:
        assert "overwrite" in tag("in.txt", "--lexicon", "l.txt", "-o", output, ok=False).err
    Path("bad.txt").write_bytes(b"\xff\xff\n")
    tag("in.txt", "bad.txt", "-o", save("out.conllu", "old"), ok=False)
    assert Path("out.conllu").read_text() == "old"


@pytest.mark.parametrize(
    "flags",
    [
        "--text a file",
        "--text a --nbest 2 --confidence",
        "--text a --wide",
        "--text a --tasks langid --to slash",
        "--text a -o out.ods",
        "--text a -o out.xlsx",
        "--text a --chunk-encoding bilou",
        "--scheduler address",
    ],
)
def test_options_that_do_not_go_together(tag, flags):
    assert tag(*flags.split(), ok=False).out == ""
    assert not list(Path().iterdir())


def test_line_buffered_answers_before_the_input_ends(model):
    command = [sys.executable, "-E", "-m", "spacy_indic_hmm", "tag", "-m", model, "--to", "columns"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, "--line-buffered"], **pipes) as process:
        print(TEXT, file=process.stdin, flush=True)
        assert process.stdout.readline() == "राम\thi\tNNP\tPROPN\tB-NP\n"


def test_start_up_loads_nothing_heavy(model):
    code = "import sys; from spacy_indic_hmm.cli.main import main; main(); print(*sys.modules)"
    command = [sys.executable, "-c", code, "tag", "-m", model, "--text", TEXT]
    loaded = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    heavy = {"spacy", "nltk", "openpyxl", "distributed", "tqdm", "multiprocessing", "scipy"}
    assert "numpy" in loaded.split()
    assert not heavy & set(loaded.split())


@pytest.mark.parametrize("more", [[], ["--to", "phrases"]])
def test_a_csv_file_opens_rightly_in_excel(tag, more):
    tag("--text", TEXT, *more, "-o", "out.csv")
    assert Path("out.csv").read_bytes().startswith("\ufeff".encode())
    assert "\ufeff" not in tag("--text", TEXT, *(more or ["--to", "csv"])).out


def test_the_summary_names_the_layers_that_were_replaced(run, save):
    gold = save("in.conllu", "1\tदिल्ली\tGOLD\t_\t_\tFoo=Bar\t0\troot\t_\tNE=B-CITY\n")
    assert "own features, lemmas, entities (replaced" in run("tag", "-m", "hi", gold).err
    assert not run("tag", "-m", "hi", gold, "--keep-tags").err
    assert not run("tag", "-m", "hi", gold, "--tasks", "tagger").err
