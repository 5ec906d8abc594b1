"""Rules about the source that no linter checks."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("spacy_indic_hmm", "nltk_ext")
    for path in (ROOT / package).rglob("*.py*")
    if path.suffix in (".py", ".pyx")
}
CLASS = re.compile(r"^(?:cdef )?class (\w+)[^:]*:.*\n(.*)", re.MULTILINE)
IMPORT = re.compile(r"^ *from ([\w.]+) c?import (\([^)]*\)|.*)", re.MULTILINE)


def classes():
    return [found for path in SOURCES.values() for found in CLASS.findall(path.read_text("utf-8"))]


def imported_by(path):
    """Imports inside functions and in Cython count too."""
    for module, names in IMPORT.findall(path.read_text("utf-8")):
        for name in re.findall(r"\w+", re.sub(r" as \w+|#.*", "", names)):
            yield f"{module}.{name}" if f"{module}.{name}" in SOURCES else module


def test_no_modules_import_each_other():
    graph = {name: set(imported_by(path)) & SOURCES.keys() for name, path in SOURCES.items()}
    assert sorted(TopologicalSorter(graph).static_order()) == sorted(SOURCES)


def test_only_the_command_line_imports_our_modules_by_name():
    calls = ("import_module", "resolve_name", "__import__")
    found = [
        name
        for name, path in SOURCES.items()
        if path.suffix == ".py"
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(calls)
    ]
    assert sorted(found) == ["spacy_indic_hmm.cli.main", "spacy_indic_hmm.errors"]


def test_classes_share_a_name_only_across_hosts():
    counts = Counter(name for name, _ in classes() if not name.startswith("_"))
    shared = {name for name, n in counts.items() if n > 1}
    assert shared == {"ClassifierTagger", "Lemmatizer", "Transliterator"}


@pytest.mark.parametrize("host", ["spacy_indic_hmm", "nltk_ext"])
def test_every_public_class_says_what_it_is_for(host):
    texts = (path.read_text("utf-8") for name, path in SOURCES.items() if name.startswith(host))
    found = (pair for text in texts for pair in CLASS.findall(text))
    assert [name for name, line in found if name[0] != "_" and '"""' not in line] == []
