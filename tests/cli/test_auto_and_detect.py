"""`indic-hmm tag` with no model named, and `indic-hmm detect`."""

import csv
import io
import json
from pathlib import Path

import conllu
import pytest

ROWS = [
    ("hi", "फोन की आवाज़ साफ़ नहीं है।"),
    ("ta", "speaker sound romba kammiya irukku. Very bad."),
    ("und", "el envío llegó tarde y la caja estaba rota"),
    ("kn", "delivery tumba late aaytu, box kuda odedittu"),
    ("und", ""),
    ("hi", "charger do din me kharab ho gaya"),
]
LANGUAGES = [language for language, _ in ROWS]


@pytest.fixture
def sheet(save):
    return save("in.csv", "id,text\n" + "".join(f'{n},"{x}"\n' for n, (_, x) in enumerate(ROWS)))


def records(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


@pytest.mark.parametrize("flags", [[], ["--wide"], ["--to", "phrases"]])
def test_each_row_gets_its_language_and_the_summary_counts_them(run, sheet, flags):
    done = run("tag", sheet, "--text-column", "text", *flags)
    found = {(row["id"], row["language"]): None for row in records(done.out)}
    assert list(found) == [(str(n), language) for n, language in enumerate(LANGUAGES)]
    assert "Rows by language: hi 2, und 2, kn 1, ta 1. Not labelled" in done.err


def test_only_served_rows_get_phrases(run, sheet):
    rows = records(run("tag", sheet, "--text-column", "text", "--to", "phrases").out)
    assert {row["id"] for row in rows if row["phrase"]} == {"0", "1", "3", "5"}
    assert "speaker sound" in [row["phrase"] for row in rows]


def test_sentences_have_their_language_in_conllu_and_jsonl(run, save):
    path = save("in.txt", "\n\n".join(text for _, text in ROWS))
    wanted = ["hi", "ta", "ta", "und", "kn", "hi"]
    assert [x.metadata["language"] for x in conllu.parse(run("tag", path).out)] == wanted
    assert [x["language"] for x in run("tag", path, "--to", "jsonl").records()] == wanted
    quick = run("tag", path).out
    assert run("tag", save("again.conllu", quick), "--keep-tags").out.count("# language") == 6


def test_the_inputs_own_language_is_never_replaced(run, save):
    words = ROWS[5][1].split()
    path = save("in.jsonl", json.dumps({"words": words, "language": "Hinglish"}))
    [found] = run("tag", path, "--to", "jsonl").records()
    assert (found["language"], found["hmm_language"]) == ("Hinglish", "hi")
    path = save("in.csv", f"language,text\nHinglish,{ROWS[5][1]}\n")
    [row] = records(run("tag", path, "--text-column", "text", "--wide").out)
    assert (row["language"], row["hmm_language"]) == ("Hinglish", "hi")


def test_processes_give_the_same_output_and_counts(run, save):
    path = save("big.csv", "text\n" + "".join(f'"{x} {n}"\n' for n in range(900) for _, x in ROWS))
    flags = ["tag", path, "--text-column", "text", "--wide", "--lexicon", save("l.tsv", "box\tORG")]
    one, two = run(*flags), run(*flags, "--jobs", 2)
    assert one == two
    assert "hi 1,800" in two.err
    assert two.out.count("B-ORG") == 900


def test_a_cluster_routes_and_counts(run, sheet):
    distributed = pytest.importorskip("distributed")
    options = {"processes": False, "n_workers": 1, "dashboard_address": None, "protocol": "tcp"}
    with distributed.LocalCluster(host="127.0.0.1", **options) as cluster:
        flags = ["--text-column", "text", "--scheduler", cluster.scheduler_address]
        done = run("tag", sheet, *flags, "-o", "out")
    [output] = Path("out").glob("*.csv")
    assert records(output.read_text("utf-8")) == records(run("tag", sheet, *flags[:2]).out)
    assert "Rows by language: hi 2, und 2" in done.err


def test_flags_narrow_the_choice(run, sheet):
    flags = ["tag", sheet, "--text-column", "text", "--wide"]
    rows = records(run(*flags, "--languages", "hi,en", "--commercial", "--tasks", "tagger").out)
    assert [row["language"] for row in rows] == ["hi", "und", "und", "und", "und", "hi"]
    assert rows[0]["tags"].startswith("NOUN")
    assert "lemmas" not in rows[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("tag --text a --nbest 2", "--model by name"),
        ("tag --text a --model hi --commercial", "helps auto"),
        ("tag --text a --languages hindi", "A language must be"),
        ("tag --text a --detector missing.hmm", "no detector's file"),
        ("evaluate in.csv --model auto", "one model is needed"),
        ("detect in.csv", "--text-column"),
        ("detect in.csv --text-column text -o in.csv", "would overwrite"),
        ("detect in.csv --text-column text --train id", "needs --output"),
        ("detect in.csv --text-column text --train label -o d.hmm", "other columns ('id')"),
        ("detect --text a --base detector", "needs --train"),
    ],
)
def test_a_mistake_is_named(run, sheet, arguments, message):
    assert message in run(*arguments.split(), ok=False).err


def test_detect_gives_a_row_for_each_line(run, save):
    done = run("detect", save("in.txt", "\r\n".join(text for _, text in ROWS), "utf-16"))
    rows = list(csv.DictReader(io.StringIO(done.out), delimiter="\t"))
    assert [(row["language"], row["text"]) for row in rows] == ROWS
    assert "Lines by language: hi 2, und 2" in done.err
    assert run("detect", "--text", "=padam nalla irukku").out.endswith("'=padam nalla irukku\n")


def test_detect_adds_columns_to_a_sheet(run, sheet):
    run("detect", sheet, "--text-column", "text", "-o", "out.csv")
    rows = records(Path("out.csv").read_text("utf-8"))
    assert list(rows[0]) == ["id", "text", "language", "script", "probability"]
    assert [(row["language"], row["text"]) for row in rows] == ROWS


def test_detect_trains_on_a_sheet(run, save):
    path = save("own.csv", "Text,Label\nyaan illag pope,tcy\neer encha ullar,tcy\nno label,\n")
    run("detect", path, "--text-column=text", "--train=label", "--base=detector", "-o", "own.hmm")
    flags = ["--text", "eer illag pope", "--detector", "own.hmm"]
    assert run("detect", *flags).out.splitlines()[1].startswith("tcy\tLatn")
    assert "# language = tcy" in run("tag", *flags).out
    assert " tcy " in run("models", "own.hmm").out
