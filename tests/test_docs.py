"""Run the examples of the README, of docs/ and of examples/."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page):
    return re.findall(r"^```(python|console)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def run_python(code, names, page):
    if ">>>" not in code:
        exec(compile(code, page.name, "exec"), names)
        return
    test = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(test, clear_globs=False).failed == 0
    names.update(test.globs)


def run_console(text):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            env=os.environ | {"PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, f"{command}\n{done.stderr}"
        printed = " ".join((done.stdout + done.stderr).split())
        for line in shown.splitlines():
            assert " ".join(line.split()) in printed, command


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, text in blocks(page):
        if language == "python":
            run_python(text, names, page)
        else:
            run_console(text)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def example(name, folder, *arguments, **environment):
    command = [sys.executable, ROOT / "examples" / name, *arguments]
    environment = os.environ | {"PYTHONUTF8": "1"} | environment
    return subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")


def test_the_comments_example(tmp_path):
    reviews = ["Battery drains fast", "charger not working", "camera mast hai", "camera mast hai"]
    (tmp_path / "in.csv").write_text("\n".join(["review", *reviews, "பேட்டரி மோசம்"]), "utf-8")
    printed = " ".join(example("comments.py", tmp_path, "in.csv", "review").split())
    assert printed.startswith("lemma said camera mast 2")
    assert all(x in printed for x in ("drains fast 1", "charger not working 1", "பேட்டரி மோசம் 1"))


def test_the_adapting_example(tmp_path):
    assert "after: Meesho/PROPN se/ADP surf/PROPN excel/PROPN" in example("adapt.py", tmp_path)
    assert (tmp_path / "shop.hmm").exists()


def test_the_classroom_example(corpora, tmp_path):
    printed = example("classroom.py", tmp_path, NLTK_DATA=str(corpora / "nltk_data"))
    scores = {
        name: float(score) for name, score in re.findall(r"^(.+?) +([\d.]+)%$", printed, re.M)
    }
    assert scores["1-gram HMM"] < scores["3-gram HMM"] < scores["discriminative"]
    assert scores["bundled, tags as they are"] + 20 < scores["bundled, tags mapped"]
