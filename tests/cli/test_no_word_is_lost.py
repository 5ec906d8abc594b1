"""A file that may be text or a corpus gives all of its words, says what it skips, or is refused."""

import csv
import io
import json
import re
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random

import pytest

from spacy_indic_hmm.cli.main import main

INPUTS = Path(__file__).parent / "inputs"


def words(done):
    return [word for record in done.records() for word in record["words"]]


@pytest.mark.parametrize(("name", "rows"), [("like-comment-share", 3), ("one-column-comments", 4)])
def test_a_comment_is_not_taken_for_the_headings(tag, name, rows):
    done = tag(INPUTS / f"{name}.csv", "--text-column", "comment", "--wide")
    found = list(csv.DictReader(io.StringIO(done.out)))
    assert [row["row"] for row in found] == [str(number + 2) for number in range(rows)]
    assert (found[0]["words"], done.err) == ("phone mast hai", "")


@pytest.mark.parametrize("name", ["two-word-poem.txt", "urls.txt"])
def test_text_that_resembles_a_corpus_keeps_every_word(tag, name):
    assert words(tag(INPUTS / name, "--to", "jsonl")) == (INPUTS / name).read_text().split()


@pytest.mark.parametrize(
    ("name", "flag"),
    [
        ("user-lang-text.csv", "--text-column"),
        ("xml-sentences.txt", "--from text"),
        ("angle-tags.txt", "--from angle"),
        ("first-row-dropped.tsv", "--from columns"),
    ],
)
def test_doubt_is_refused_by_every_reader(tag, run, corpus, name, flag):
    path = INPUTS / name
    assert flag in tag(path, ok=False).err
    assert flag in run("annotate", "export", path, "-o", "out.xlsx", ok=False).err
    assert flag in run("next-word", "train", path, "-o", "out.hmm", ok=False).err
    assert "convert" in run("train", corpus, "--unlabelled", path, "-o", "m.hmm", ok=False).err
    assert "convert" in run("induce", path, "-o", "out.parser", ok=False).err
    assert not list(Path().iterdir())


def test_a_column_that_would_go_unused_is_refused_or_counted(tag, run, save):
    save("in.txt", "ghr\tघर\tNOUN\ngya\tगया\tVERB\n\nwo\tवह\tPRON\n")
    assert "not every cell fits" in tag("in.txt", ok=False).err
    assert "3 cells that are no word or label" in run("convert", "in.txt").err
    assert "no word or label" not in tag("in.txt", "--columns", "word,_,tag").err


def test_line_breaks_and_abbreviations_can_be_settled(tag, save):
    def lines(*args):
        return tag(*args, "--to", "tokens").out.splitlines()

    assert len(lines(INPUTS / "headlines.txt")) == 6
    assert len(lines(INPUTS / "headlines.txt", "--line-breaks", "join")) == 1
    text = "--text", "वह जनपं. सदस्य है।"
    assert len(lines(*text)) == 2
    assert lines(*text, "--abbreviations", save("own.txt", "जनपं.\n")) == ["वह जनपं. सदस्य है ।"]


def test_skipped_files_and_titles_are_counted(tag, save):
    for name in "a.txt", "b.md", "c.html":
        save(f"notes/{name}", "राम घर गया।")
    assert "2 files of other kinds" in tag("notes").err
    done = tag(save("in.csv", "Survey\nMarch\nid,text\n1,घर\n2,\n"), "--text-column", "text")
    assert "2 titles or comments (skipped; first at in.csv:1)" in done.err
    assert "1 row without text" in tag("in.csv", "--text-column", "text", "--to", "conllu").err


def test_the_text_of_json_lines_is_tagged_and_its_other_keys_are_kept(tag, save):
    assert words(tag(INPUTS / "text-only.jsonl", "--to", "jsonl")) == ["राम", "घर"]
    save("in.jsonl", '{"id": 7, "body": "राम घर। वह", "by": {"n": [1]}}\n{"id": 8, "body": null}\n')
    assert "--text-column" in tag("in.jsonl", ok=False).err
    records = tag("in.jsonl", "--text-column", "body").records()
    assert [(r["row"], r["columns"], len(r["words"])) for r in records] == [
        *((1, {"id": 7, "by": {"n": [1]}}, length) for length in (3, 1)),
        (2, {"id": 8}, 0),
    ]
    table = tag("in.jsonl", "--text-column", "body", "--wide").out
    assert table.splitlines()[1].startswith('1,7,"{""n"": [1]}",राम घर। वह,राम घर । वह,')
    save("in.jsonl", '{"words": ["घर"], "source": "radio"}\n')
    assert tag("in.jsonl", "--to", "jsonl").records()[0]["source"] == "radio"
    assert "1 object with other keys" in tag("in.jsonl", "--to", "slash").err


@pytest.mark.parametrize(
    "text", ['[{"text": "घर"}]', '{\n  "text": "घर"\n}', '[\n"घर"\n]', '// a\n{"text": "घर"}']
)
def test_other_json_is_not_tagged_as_prose(tag, save, text):
    assert "one JSON object" in tag(save("in.json", text), ok=False).err


_LABELS = ["NN VM PSP JJ SYM", "NOUN VERB ADJ", "hi en ne", "hi ne ab", "K1 K2 UP MP IN", "ok haan"]
_HEADINGS = ["word tag", "user lang text", "id sentence label", "ID Value", "naam jagah"]
_SYNTAX = "word tag user lang text id sentence label ID Value s w pos Sentence words"


def _random_file(random):
    """Mostly lines of one shape, with some of others. Every Devanagari word is different."""
    labels, gap = random.choice(_LABELS).split(), random.choice(["\t", " ", ",", "|", ";"])
    joint, serial = random.choice("_/\\|"), count(1000)

    def word():
        return "".join("कखगघचछजझटठ"[int(digit)] for digit in str(next(serial)))

    def several(make):
        return " ".join(make() for _ in range(random.randint(1, 4)))

    def label():
        return random.choice(labels)

    def tagged():
        return several(lambda: word() + joint + label())

    shapes = [
        lambda: several(word),
        lambda: gap.join([word(), label()]),
        lambda: gap.join([word(), label(), label()]),
        lambda: gap.join([word(), label(), several(word)]),
        lambda: gap.join([word(), word(), label()]),
        tagged,
        lambda: f"S{next(serial)}\t{tagged()}",
        lambda: f'{word()},"{tagged()}"',
        lambda: several(lambda: f"{word()}<{label()}>"),
        lambda: several(lambda: f"[[{tagged()}]]_NP"),
        lambda: several(lambda: f"(({word()} {word()}))"),
        lambda: f"<sentence id='1'>{several(word)}</sentence>",
        lambda: f'<s><w pos="{label()}">{word()}</w> {word()}</s>',
        lambda: f"<Sentence id='1'>\n1\t{word()}\t{label()}\n</Sentence>",
        lambda: f"# {word()} = {word()}",
        lambda: json.dumps({"text": several(word), "user": word()}, ensure_ascii=False),
    ]
    usual, noise = random.choice(shapes), random.choice([0, 0, 0.05, 0.3])
    lines = [gap.join(random.choice(_HEADINGS).split())] * (random.random() < 0.3)
    for _ in range(random.choice([1, 3, 10, 40])):
        shape = random.choice(shapes) if random.random() < noise else usual
        lines += [shape(), *[""] * (random.random() < 0.2)]
    return "\n".join(lines) + "\n"


def _letters(text):
    return Counter(filter(str.isalpha, text))


def _reported(summary):
    return sum(int(number) for number in re.findall(r"(?:Found|\),) (\d+) ", summary))


def test_every_letter_is_written_or_was_a_label_or_is_reported(model, run, save, capfd):
    outcomes = Counter()
    for seed in range(400):
        random = Random(seed)
        text = _random_file(random)
        path = save(random.choice(["in.txt", "in.txt", "in.csv"]), text)
        status = main(["tag", "--model", str(model), str(path), "--to", "jsonl"])
        out, err = capfd.readouterr()
        if status:
            assert re.search(r"--from|--columns|:\d+: ", err), text
            outcomes["refused"] += 1
            continue
        records = [json.loads(line) for line in out.splitlines()]
        kept = repr([(r["words"], r.get("id"), r.get("columns")) for r in records])
        if not _letters(text) - _letters(kept):
            outcomes["whole"] += 1
            continue
        # What is not written must be a label or syntax: never one of the Devanagari words.
        lost = [x for x in text.splitlines() if any(w not in kept for w in re.findall("[क-ठ]+", x))]
        assert len(lost) <= _reported(err), text
        if not lost and '"text"' not in text:
            main(["convert", str(path), "--to", "jsonl"])
            read = capfd.readouterr().out + _SYNTAX * text.count("\n") * 4
            assert _reported(err) or not _letters(text) - _letters(read), text
        outcomes["reported" if lost else "corpus"] += 1
    assert min(outcomes[name] for name in ("refused", "whole", "corpus", "reported")) >= 3, outcomes
