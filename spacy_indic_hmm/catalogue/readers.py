"""The readers that a corpus of the catalogue may name."""

import json
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path

from spacy_indic_hmm import corpus
from spacy_indic_hmm.catalogue import lexicons, paninian
from spacy_indic_hmm.catalogue.brown import brown_upos
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.formats.conll import ranges
from spacy_indic_hmm.corpus.sheets.delimited import split_rows
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.errors import require
from spacy_indic_hmm.tasks.morphology.edits import shared_length
from spacy_indic_hmm.text.sentences import split_sentences
from spacy_indic_hmm.text.tokens import tokenize

_KASTHURI_TAGS = {"NUM": "QC", "DET": "DEM"}
_UNIMORPH_TAGS = {"N": "NOUN", "V": "VERB"}
_is_other_language = re.compile(r"not-(Tamil|Kannada|malayalam)|^id\t").search
_tokens_with_arcs = re.compile(r"(\S+?)(?:/(\d+):(\w+))?(?!\S)").findall
_LABEL = r"\w*[oO]ffensive\w*|Positive|Negative|Mixed.feelings|unknown.state|NOT|OFF|[Tt]am_?\d+"
_labels = re.compile(rf"^(?:{_LABEL}) ?[,\t]|[,\t](?:{_LABEL})[\s,]*$").sub


def lines_of(path: Path) -> Iterator[str]:
    """Give the lines of every file that `corpus.open_sources` finds at `path`."""
    for source in corpus.open_sources(path):
        yield from source.lines()


def _text(path: Path) -> Iterator[Sentence]:
    """A sentence or a message on each line."""
    return (Sentence(tokenize(line)[0]) for line in lines_of(path))


def _sentences(paragraphs: Iterable[str]) -> Iterator[Sentence]:
    return (Sentence(words) for text in paragraphs for words, _ in split_sentences(text))


def _prose(path: Path) -> Iterator[Sentence]:
    """A paragraph on each line."""
    return _sentences(lines_of(path))


def _words(path: Path) -> Iterator[Sentence]:
    """A corpus, without its labels."""
    return (Sentence(sentence.words) for sentence in corpus.read(path))


def _written_words(path: Path) -> Iterator[Sentence]:
    """A UD treebank, with each multiword token as one word, since no tokenizer would split it.

    The word gets the labels of the head among its syntactic words.
    """
    for sentence in corpus.read(path):
        if sentence.extras and sentence.extras.format == "conllu":
            words, heads = sentence.words, sentence.heads or []
            dropped: set[int] = set()
            for start, end, cells in ranges(sentence.extras):
                pieces = range(start, end)
                tops = (p for p in pieces if heads and (heads[p] or 0) - 1 not in pieces)
                words[top := next(tops, start)] = cells[1]
                dropped |= {*pieces} - {top}
            sentence = sentence.select([p for p in range(len(words)) if p not in dropped])
        yield sentence


def _ud_v1(path: Path) -> Iterator[Sentence]:
    """A treebank in the first version of UD, which udapi brings to the second."""
    document = require("udapi", "A treebank in UD v1").Document()
    document.from_conllu_string("".join(f"{line.rstrip()}\n" for line in lines_of(path)))
    converter = require("udapi.block.ud.convert1to2", "UD v1").Convert1to2(save_stats=False)
    converter.log = lambda *_: None  # It would print each tree that it is unsure of.
    for tree in document.trees:
        converter.process_tree(tree)
        rows = ((x.form, x.xpos, x.upos, x.parent.ord, x.deprel) for x in tree.descendants)
        words, tags, upos, heads, relations = map(list, zip(*rows, strict=True))
        yield Sentence(words, tags, upos=upos, heads=heads, deprels=relations)


def _parallel(path: Path) -> Iterator[Sentence]:
    """A sentence, a tab and its translation."""
    return _sentences(side for line in lines_of(path) for side in line.split("\t"))


def _translations(path: Path) -> Iterator[Sentence]:
    """Only the second side of parallel text."""
    return _sentences(line.rpartition("\t")[2] for line in lines_of(path))


def _rows(path: Path) -> Iterator[tuple[Source, int, list[str]]]:
    """The cells of each row of TSV or CSV, after the row's file and line number."""
    for source in corpus.open_sources(path):
        delimiter = max("\t,;", key="".join(source.sample).count)
        for line, cells, _ in split_rows(source.lines(), delimiter):
            yield source, line, [cell.strip() for cell in cells]


def _spellings(path: Path) -> Iterator[Sentence]:
    """A word and a roman spelling in either order, then perhaps how many people spelt it so."""
    for _, _, cells in _rows(path):
        times = int(cells[2]) if len(cells) > 2 and cells[2].isdecimal() else 1
        pair = sorted(filter(None, cells[:2]), key=str.isascii)
        if len(pair) == 2 and not pair[0].isascii():  # Other rows are titles or headers.
            yield from [Sentence(pair)] * times


def _spelt_words(path: Path) -> Iterator[Sentence]:
    """Only the words of a list of spellings, each as a sentence."""
    return (Sentence([word]) for word in dict.fromkeys(pair.words[0] for pair in _spellings(path)))


def _aligned_spellings(path: Path) -> Iterator[Sentence]:
    """Dakshina's sentences: a word and its roman spelling on each line, and then a line of </s>."""
    rows = (line.split("\t") for line in lines_of(path))
    for is_end, sentence in groupby(rows, lambda cells: cells[0] == "</s>"):
        if not is_end:
            natives, romans = map(list, zip(*sentence, strict=True))
            yield Sentence(romans, more={"native_words": natives})


def _sharma_spellings(path: Path) -> Iterator[Sentence]:
    """Roman chat with a word, its language and its usual spelling first on each line."""
    for is_word, group in groupby(map(str.split, lines_of(path)), lambda cells: len(cells) >= 5):
        if is_word:
            rows = list(group)
            natives = [row[2] if row[1] == "hi" else None for row in rows]
            yield Sentence([row[0] for row in rows], more={"native_words": natives})


def _chat_spellings(path: Path) -> Iterator[Sentence]:
    """A word, and then its spellings with their percentages: "नहीं nhi:30 nai:8".

    A spelling is given once for each per cent.
    """
    for word, *spellings in (x.split() for x in lines_of(path) if x.strip() and x[0] != "#"):
        for roman, percentage in (spelling.split(":") for spelling in spellings):
            yield from [Sentence([word, roman])] * int(percentage)


def _tagged_chat(path: Path) -> Iterator[Sentence]:
    """A message on each line, whose tokens are word/language/tag."""
    for line in filter(str.strip, lines_of(path)):
        words, langs, tags = zip(*(token.rsplit("/", 2) for token in line.split()), strict=True)
        yield Sentence(list(words), list(tags), langs=list(langs))


def _annotated(path: Path) -> Iterator[Sentence]:
    """A sentence on each line. A token is word/UPOS, and then any /lemma, /entity and /features.

    A slot, such as {PLACE:Loc}, stands alone for a name.
    """
    for line in filter(str.strip, lines_of(path)):
        words, upos, lemmas, entities, feats = zip(
            *map(_annotated_token, line.split()), strict=True
        )
        yield Sentence(
            [*words], upos=[*upos], lemmas=[*lemmas], entities=[*entities], feats=[*feats]
        )


def _annotated_token(token: str) -> tuple[str, str, str, str, str | None]:
    word, upos, *rest = [token, "PROPN"] if token[0] == "{" else re.split("(?<=.)/", token)
    entity = next((x for x in rest if x[:2] in ("B-", "I-")), "O")
    feats = next((x for x in rest if "=" in x), None)
    return word, upos, next((x for x in rest if x not in (entity, feats)), word), entity, feats


def _trees(path: Path) -> Iterator[Sentence]:
    """A sentence on each line. A token is a word, or word/head:relation with heads from 1."""
    for line in filter(str.strip, lines_of(path)):
        words, heads, names = zip(*_tokens_with_arcs(line), strict=True)
        yield Sentence(
            [*words],
            heads=[int(x) if x else None for x in heads],
            deprels=[x or None for x in names],
        )


def _amma(path: Path) -> Iterator[Sentence]:
    """JSON Lines with entities as spans of characters, which may end inside an inflected word."""
    for record in map(json.loads, lines_of(path)):
        text, place = record["text"], 0
        kinds = {x: span for span in record["entities"] for x in range(span["start"], span["end"])}
        for words, _ in split_sentences(text):
            labels, before = [], None
            for word in words:
                span = kinds.get(place := max(text.find(word, place), place))
                labels.append(f"{'I' if span is before else 'B'}-{span['entity']}" if span else "O")
                place, before = place + len(word), span
            yield Sentence(words, entities=[*labels])


def _tagged_words(path: Path) -> Iterator[Sentence]:
    """On each line a language and a tag, and then words that have both."""
    for language, tag, *words in map(str.split, filter(str.strip, lines_of(path))):
        yield from (Sentence([word], [tag], langs=[language]) for word in words)


def _comments(path: Path) -> Iterator[Sentence]:
    """A comment among the other cells of each line. One that is labelled "not-Tamil" is skipped."""
    for line in lines_of(path):
        if not _is_other_language(line):
            yield Sentence(tokenize(_labels("", line).strip('" \t'))[0])


def _longest_cells(path: Path) -> Iterator[Sentence]:
    """A text on each line, with tabs between it and some short labels. A heading has no blank."""
    rows = (line.split("\t") for line in lines_of(path) if " " in line)
    return (Sentence(tokenize(max(cells, key=len))[0]) for cells in rows)


def _text_and_language(path: Path) -> Iterator[Sentence]:
    """VarDial's rows: a text, a tab, and a code such as HIN or BHO."""
    for text, _, code in (line.rpartition("\t") for line in lines_of(path)):
        words = tokenize(text)[0]
        yield Sentence(words, langs=[code.lower().replace("hin", "hi")] * len(words))


def _names(path: Path) -> Iterator[Sentence]:
    """A word or phrase in roman letters, then perhaps its native spelling: TSV or CSV."""
    for source, line, cells in _rows(path):
        entry = list(filter(None, cells[:2]))
        if entry and entry[0].isascii():  # People do not type the accents of "Lakmé".
            yield Sentence(entry)
        elif entry and not re.search("[A-Za-z]", entry[0]):
            raise source.error(line, 'expected roman letters first. Or set reader = "text".')


def _list(path: Path) -> Iterator[Sentence]:
    """Single words, with blanks between them."""
    return (Sentence([word]) for line in lines_of(path) for word in line.split())


def _unimorph_verbs(path: Path) -> Iterator[Sentence]:
    """The verb forms of a UniMorph table, whose rows are a lemma, a form and its features."""
    rows = (line.split("\t") for line in lines_of(path))
    forms = (row[1].strip() for row in rows if len(row) > 2 and row[2].strip().startswith("V"))
    return (Sentence([form]) for form in dict.fromkeys(forms) if " " not in form)


def _unimorph(path: Path) -> Iterator[Sentence]:
    """Each form of a UniMorph table, with its lemma.

    Of a form of several words, such as "तू करता है", only the word most like the lemma is kept.
    """
    rows = (line.split("\t") for line in lines_of(path))
    for lemma, form, analysis, *_ in (row for row in rows if len(row) > 2):
        shared = {word: shared_length(word, lemma) for word in form.replace("!", "").split()}
        word = max(shared, key=shared.__getitem__, default="")
        if shared.get(word) and lemma.isidentifier() and analysis[:1] in _UNIMORPH_TAGS:
            yield Sentence([word], upos=[_UNIMORPH_TAGS[analysis[0]]], lemmas=[lemma])


def _cmtet(path: Path) -> Iterator[Sentence]:
    """A line of words after a sentiment marker, then a line of their languages."""
    words: list[str] = []
    for line in lines_of(path):
        cells = line.split()
        if cells and re.fullmatch("[A-Z]{3}:", cells[0]):
            words = cells[1:]
        elif cells and len(cells) == len(words):
            yield Sentence(words, langs=list(cells))


def _kasthuri(path: Path) -> Iterator[Sentence]:
    """A word and its tag on each line. A star stands for a full stop."""
    words, tags = [], []
    for word, tag in (cells for cells in map(str.split, lines_of(path)) if len(cells) == 2):
        words.append("." if word == "*" else word)
        tags.append(_KASTHURI_TAGS.get(tag, tag))
        if word == "*":
            yield Sentence(words, list(tags))
            words, tags = [], []


def _telugu_ltrc(path: Path) -> Iterator[Sentence]:
    """SSF in which even NULL, the mark of an elided word, was turned into Telugu letters."""
    for sentence in corpus.read(path):
        words = enumerate(sentence.words)
        yield sentence.select([place for place, word in words if not word.startswith("ణూLL")])


def _brown(path: Path) -> Iterator[Sentence]:
    """The Brown corpus, zipped as NLTK gives it out."""
    with zipfile.ZipFile(path) as archive:
        names = sorted(name for name in archive.namelist() if re.search(r"/c[a-r]\d\d$", name))
        for line in (line for name in names for line in archive.read(name).splitlines()):
            pairs = [cell.rpartition("/") for cell in line.decode().split()]
            words = [word.replace("``", '"').replace("''", '"') for word, _, _ in pairs]
            upos = [brown_upos(word, tag) for word, _, tag in pairs]
            yield Sentence(words, upos=upos)


READERS: dict[str, Callable[[Path], Iterator[Sentence]]] = {
    "corpus": corpus.read,
    "written-words": _written_words,
    "paninian": lambda path: paninian.converted(lines_of(path)),
    "ud-v1": _ud_v1,
    "word-lemma": partial(corpus.read, columns="word,lemma"),
    "text": _text,
    "prose": _prose,
    "words": _words,
    "parallel": _parallel,
    "translations": _translations,
    "brown": _brown,
    "cmtet": _cmtet,
    "kasthuri": _kasthuri,
    "telugu-ltrc": _telugu_ltrc,
    "spellings": _spellings,
    "spelt-words": _spelt_words,
    "aligned-spellings": _aligned_spellings,
    "sharma-spellings": _sharma_spellings,
    "chat-spellings": _chat_spellings,
    "tagged-chat": _tagged_chat,
    "tagged-words": _tagged_words,
    "annotated": _annotated,
    "trees": _trees,
    "amma": _amma,
    "dictionary": lambda path: lexicons.dictionary(lines_of(path)),
    "gazetteer": lambda path: lexicons.gazetteer(lines_of(path)),
    "wiktionary": lambda path: lexicons.wiktionary_headwords(lines_of(path)),
    "mlmorph": lambda path: lexicons.mlmorph(lines_of(path), path.name),
    "comments": _comments,
    "longest-cells": _longest_cells,
    "text-and-language": _text_and_language,
    "names": _names,
    "list": _list,
    "unimorph": _unimorph,
    "unimorph-verbs": _unimorph_verbs,
}
