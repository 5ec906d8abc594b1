"""Phrase trees as the Penn Treebank writes them: (S (NP (NNP Ram)) (VP (VBD left)))."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.syntax.trees import UNLABELLED, Phrase

MAX_DEPTH = 100

_TOKEN = re.compile(r"[()]|[^\s()]+")
_FUNCTION_MARKS = re.compile(r"(?<=[A-Z])[-=|].*")
_WRAPPERS = {"", "ROOT", "TOP"}
_TRACE = "-NONE-"
_ESCAPES = {"(": "-LRB-", ")": "-RRB-"}


@dataclass
class _Open:
    line: int
    label: str = ""
    children: list[Phrase | None] = field(default_factory=list)
    words: list[str] = field(default_factory=list)


def read_brackets(text: str, source: str = "the brackets") -> Iterator[Phrase]:
    """Read the bracketed trees in `text`, however they are spread over lines.

    Traces, function tags such as -SBJ, and an outer ROOT or TOP node are dropped. `source` names
    the text in error messages.
    """
    return (tree for _, tree in numbered_trees(text, source))


def numbered_trees(text: str, source: str) -> Iterator[tuple[int, Phrase]]:
    """Read `text` as `read_brackets` does, and give each tree with its first line's number.

    `source` names the text in error messages.
    """
    stack: list[_Open] = []
    for number, token in _tokens(text):
        where = f"{source}, line {number}"
        if token == "(":
            stack.append(_Open(number))
            if len(stack) > MAX_DEPTH:
                raise IndicHmmError(f"{where}: brackets may nest at most {MAX_DEPTH} deep")
        elif not stack:
            raise IndicHmmError(f"{where}: {token[:40]!r} stands outside any tree's brackets")
        elif token != ")":
            if stack[-1].label or stack[-1].children:
                stack[-1].words.append(token)
            else:
                stack[-1].label = token
        elif len(stack) > 1:
            node = _close(stack.pop(), where)
            stack[-1].children.append(node)
        elif tree := _close(top := stack.pop(), where):
            yield top.line, tree
        else:
            raise IndicHmmError(f"{where}: this tree has no words")
    if stack:
        raise IndicHmmError(f"{source}, line {stack[0].line}: this tree's brackets never close")


def _tokens(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.splitlines(), 1):
        if not line.startswith("# "):
            for token in _TOKEN.findall(line):
                yield number, token


def _close(node: _Open, where: str) -> Phrase | None:
    if not node.words:
        return tidy(Phrase(node.label, tuple(filter(None, node.children))))
    if node.children or len(node.words) > 1:
        raise IndicHmmError(f"{where}: put each word under a tag of its own, as in (NN word)")
    label, word = _unescape(node.label), _unescape(node.words[0])
    return tidy(Phrase(label, word=word))


def tidy(node: Phrase) -> Phrase | None:
    """Remove traces, function tags and a ROOT or TOP wrapper from one `node`.

    The node's children must already have been tidied. Gives None if the node has no words left.
    """
    if node.word is not None:
        return None if node.label == _TRACE else node
    if node.label in _WRAPPERS and len(node.children) == 1 and node.children[0].children:
        return node.children[0]
    label = _FUNCTION_MARKS.sub("", node.label) or UNLABELLED
    return Phrase(label, node.children) if node.children else None


def to_brackets(tree: Phrase) -> str:
    """Write `tree` on one line. In words and labels, ( and ) become -LRB- and -RRB-, spaces _."""
    if tree.word is not None:
        return f"({_escape(tree.label)} {_escape(tree.word)})"
    return f"({_escape(tree.label)} {' '.join(map(to_brackets, tree.children))})"


def _escape(text: str) -> str:
    return "_".join(text.translate(str.maketrans(_ESCAPES)).split()) or "_"


def _unescape(text: str) -> str:
    for bracket, name in _ESCAPES.items():
        text = text.replace(name, bracket)
    return text
