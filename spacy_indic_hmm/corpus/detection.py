"""Recognise a format from the first lines of a file.

Text to be tagged comes in by the same door, so by default a file counts as a corpus only on
evidence that prose and chat do not give. A caller that needs a corpus asks for less.
"""

import re
from collections.abc import Sequence

from spacy_indic_hmm.corpus import label_kinds as kinds
from spacy_indic_hmm.corpus.formats import conll, inline, ssf
from spacy_indic_hmm.corpus.formats.brackets import parse_brackets
from spacy_indic_hmm.corpus.formats.layout import OWN_HEADER, Layout, find_layout
from spacy_indic_hmm.corpus.formats.roles import is_header
from spacy_indic_hmm.corpus.label_kinds import share
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.errors import IndicHmmError

TEXT = "text"
_JSON_WORDS = re.compile(r'"(?:words|tokens)"\s*:\s*\[')
_JSON_OBJECT = re.compile(r'\{\s*"[^"]*"\s*:')
_SSF_CHUNK = re.compile(r"[0-9.]+\s+\(\((?:\s+[A-Z_]+\b|$)")
_INLINE_TAG = re.compile(r"[A-Za-z][A-Za-z0-9_$+*:?-]{0,29}|[!-/:-@`]{1,2}|-[A-Z]{3}-")
_TAGGED = re.compile(r".[_/\\][A-Z]{2,}$")
_HEAD = re.compile(r"[0-9]+|_")


def detect(source: Source, *, expect_corpus: bool = False) -> str:
    """Give the name of the format, or "text". The source can still be read from its start."""
    if source.is_docbin:
        return "docbin"
    if source.columns:
        return "columns"
    lines = [text for line in source.sample if (text := line.strip())]
    if not lines:
        return TEXT
    found = _jsonl(lines, expect_corpus) or _ssf(lines) or _conll(lines)
    for eager in [False, True] if expect_corpus else [False]:
        found = found or _brackets(lines, eager) or _table(source, eager) or _inline(source, eager)
    return found or TEXT


def _jsonl(lines: list[str], eager: bool) -> str | None:
    is_object = _JSON_OBJECT.match(lines[0]) and (eager or _JSON_WORDS.search(lines[0]))
    # Not JSON Lines, but its reader is the one that can say why.
    is_near = eager and any(map(_JSON_WORDS.search, lines[:5]))
    return "jsonl" if is_object or is_near else None


def _ssf(lines: list[str]) -> str | None:
    """Recognise SSF. NLTK's `indian` files have <Sentence> lines too, but no numbered rows."""
    start = next((i for i, line in enumerate(lines) if ssf.SENTENCE_TAG.match(line)), None)
    rows = [line for line in lines[start or 0 :] if not line.startswith("<")]
    numbered = share(lambda row: ssf.ADDRESS.match(row) or row.startswith("))"), rows)
    if start is None:
        chunked = any(map(_SSF_CHUNK.match, rows)) and "))" in rows
        return "ssf" if numbered > 0.8 and (chunked or "<fs " in rows[-1]) else None
    if not lines[start].endswith(">"):
        return None
    return "ssf" if numbered > 0.5 or not rows else None


def _conll(lines: list[str]) -> str | None:
    rows = [conll.split_row(line) for line in lines if not line.startswith("#")]
    whole = [
        row
        for row in rows
        if len(row) in (8, conll.WIDTH)
        and conll.ROW_ID.fullmatch(row[0])
        and _HEAD.fullmatch(row[6])
    ]
    announced = any(line.startswith(("# sent_id =", "# text =")) for line in lines)
    if not rows or is_header(rows[0]):
        return None
    if announced and conll.ROW_ID.fullmatch(rows[0][0]) and "_" in rows[0][2:] and len(rows[0]) > 5:
        return "conllu"
    # A table of figures has numbers in the same places, but neither underscores nor tags.
    typical = any("_" in row or kinds.is_known_tag(row[4]) for row in whole)
    if not typical or len(whole) * 2 < len(rows):
        return None
    coarse = [row[3] for row in whole if row[3] != "_"]
    ours = any("chunkId-" in row[5] or conll.LITERAL in row[5] or len(row) == 8 for row in whole)
    universal = not coarse or share(kinds.is_upos, coarse) > 0.6
    doubled = coarse and all(row[3] == row[4] and row[-1] == "_" for row in whole)
    is_conllx = ours or not universal or (doubled and not all(map(kinds.is_upos, coarse)))
    return "conllx" if is_conllx and not announced else "conllu"


def _brackets(lines: list[str], eager: bool) -> str | None:
    if share(lambda line: "((" in line and "))" in line, lines) < 0.5:
        return None
    words = 0
    chunks = []
    for line in lines[:100]:
        try:
            tokens, found = parse_brackets(line)
        except IndicHmmError:
            continue
        words += len(tokens)
        chunks += found
    covered = sum(end - start for start, end, _ in chunks)
    labelled = share(str.isupper, [chunk.label for chunk in chunks]) > 0.8 and len(chunks) > 1
    throughout = len(chunks) >= 3 and covered > len(chunks) and covered >= words * 0.9
    return "brackets" if labelled or throughout or (eager and chunks) else None


def _table(source: Source, eager: bool) -> str | None:
    layout = find_layout(source.sample, ragged=eager)
    if layout is None or layout.regularity < (0.5 if eager or layout.delimiter == "\t" else 0.7):
        return None
    if share(lambda word: " " in word or _TAGGED.search(word[-40:]), layout.words()) > 0.3:
        return None
    tabs = layout.delimiter == "\t"
    columns = layout.labels()
    if eager:
        found = layout.header or any(_plausible(labels, tabs) for labels in columns)
    else:
        in_sentences = "sentence" in layout.roles or sum(not x.strip() for x in source.sample) > 1
        found = "word" in layout.roles and (
            _has_telling_header(layout)
            or _agree(columns)
            or any(_convincing(labels, tabs, in_sentences) for labels in columns)
        )
    return "columns" if found else None


def _has_telling_header(layout: Layout) -> bool:
    if not layout.header or layout.delimiter == " ":
        return False
    if layout.header[:2] == OWN_HEADER:
        return True
    if layout.header[layout.roles.index("word")].lower() in ("word", "token"):
        return any(share(kinds.may_be_label, labels) > 0.8 for labels in layout.labels())
    return "sentence" in layout.roles and any(map(kinds.kind_of, layout.labels()))


def _agree(columns: list[list[str]]) -> bool:
    """Say whether two columns hold known labels, which chance does not bring about."""
    known = [labels for labels in columns if kinds.kind_of(labels)]
    return len(known) > 1 and any(map(_is_distinctive, known))


def _is_distinctive(labels: Sequence[str]) -> bool:
    return any(len(label) > 2 and label.isupper() and kinds.kind_of([label]) for label in labels)


def _plausible(labels: Sequence[str], tabs: bool) -> bool:
    spelt = share(kinds.is_capital_label, labels) > 0.8
    return bool(labels) and (tabs or spelt or bool(kinds.kind_of(labels)) or kinds.repeats(labels))


def _convincing(labels: Sequence[str], tabs: bool, in_sentences: bool) -> bool:
    """Say whether a column is labels beyond doubt: "say hi" and "log IN" end in a label, too."""
    kind = kinds.kind_of(labels)
    different = len({label.lower() for label in labels if label[0].isalpha()})
    if kind is None:
        capitals = share(kinds.is_capital_label, labels) > 0.95
        return capitals and in_sentences and different >= 4 and kinds.repeats(labels)
    if kind == "lang":
        return len(labels) >= (3 if tabs else 10) and (different >= 2 or (tabs and in_sentences))
    if tabs or _is_distinctive(labels):
        return different >= 2
    return different >= 3 and len(labels) >= 10


def _inline(source: Source, eager: bool) -> str | None:
    tokens = inline.sample_tokens(source)
    marked = any(map(inline.MARKUP.fullmatch, source.sample))
    best, best_share = None, 0.0
    for name, separator in inline.SEPARATORS.items():
        if sum(separator in token for token in tokens) <= len(tokens) / 2:
            continue
        pairs = list(map(inline.TokenSplitter(separator, tokens).split, tokens))
        tags = [tag for word, tag in pairs if word and _INLINE_TAG.fullmatch(tag)]
        tagged = len(tags) / len(tokens)
        # घर/N_NN also ends in _NN, so a slash or a backslash wins a close race.
        if tagged >= max(0.5, best_share - 0.2) and (eager or marked or _are_tags(tags, pairs)):
            best, best_share = name, tagged
    return "indian" if marked and best == "underscore" else best


def _are_tags(tags: list[str], pairs: list[tuple[str, str]]) -> bool:
    different = len({tag for tag in tags if tag[0].isalpha()})
    shouted = share(str.isupper, [word for word, _ in pairs]) > 0.5  # LOG_IN, AC/DC
    if shouted or different < 2:
        return False
    kind = kinds.kind_of(tags)
    if kind in ("tag", "upos"):
        return True
    if len(tags) >= 10 and kinds.kind_of([tag.upper() for tag in tags]) in ("tag", "upos", "lang"):
        return different >= (2 if kind == "lang" else 4)
    return different >= 4 and kinds.repeats(tags) and share(kinds.is_capital_label, tags) > 0.95
