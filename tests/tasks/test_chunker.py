import random
from itertools import product

import pytest
from helpers import predicted

from spacy_indic_hmm.chunk_encodings import ENCODINGS, PLACEMENTS
from spacy_indic_hmm.corpus import Sentence, chunks
from spacy_indic_hmm.corpus.chunks import Chunk
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train
from spacy_indic_hmm.tasks.chunks import phrases

PAPER = [
    {"method": "generative", "chunk_encoding": e, "label_on": on, "pos_in_states": pos}
    for e, on, pos in product(["2-tag", "3-tag", "4-tag"], PLACEMENTS, [False, True])
]
OTHERS = [{"chunk_encoding": name} for name in ENCODINGS]
NARROW = [{"decoder": "greedy", "chunk_encoding": "bilou"}, {"beam": 0.01, "decoder": "astar"}]


def chunker_of(corpus, **options):
    return storage.from_bytes(storage.to_bytes(train(corpus, tasks=["chunker"], **options)))


def bio(model, words, tags):
    return predicted(model, "chunks", words, tags=tags)


def own_labels(model, words, tags):
    return model["chunker"].decode(words, Column.of_rows(tags)).rows()


@pytest.mark.parametrize("options", PAPER + OTHERS + NARROW, ids=str)
def test_every_scheme_learns_and_never_gives_an_ill_formed_sequence(toy, options):
    chunker = chunker_of(toy, **options)
    assert bio(chunker, [s.words for s in toy], [s.tags for s in toy]) == [s.chunks for s in toy]
    tokens = [pair for s in toy[:5] for pair in zip(s.words, s.tags, strict=True)]
    rng, scheme = random.Random(0), chunker["chunker"].scheme
    for _ in range(40):
        words, tags = map(list, zip(*rng.choices(tokens, k=rng.randint(1, 6)), strict=True))
        (labels,) = own_labels(chunker, [words], [tags])
        spans = chunks.decode(labels, scheme.chunk_encoding, True, label_on=scheme.label_on)
        assert all(span.label for span in spans)


@pytest.mark.parametrize(
    ("observation", "expected"),
    [("word", "XYX"), ("pos", "XXZ"), ("word_POS", "XYZ"), ("POS_word", "XYZ")],
)
def test_the_observation_is_all_that_the_papers_chunker_sees(observation, expected):
    rows = [("a", "NN", "B-X"), ("b", "NN", "B-Y"), ("a", "JJ", "B-Z")]
    corpus = [Sentence([word], [tag], chunks=[chunk]) for word, tag, chunk in rows[:1] + rows] * 5
    chunker = chunker_of(corpus, method="generative", observation=observation)
    found = bio(chunker, [[word] for word, _, _ in rows], [[tag] for _, tag, _ in rows])
    assert "".join(label[2:] for (label,) in found) == expected


def test_phrase_tags_alone_run_neighbours_together(toy):
    chunker = chunker_of(toy, method="generative", chunk_encoding="phrase")
    assert bio(chunker, [toy[0].words], [toy[0].tags]) == [["B-NP", "I-NP", "B-VGF", "B-BLK"]]


def test_boundaries_alone(toy):
    chunker = chunker_of(toy, method="generative", chunk_encoding="2-tag", labelled=False)
    expected = ["STRT", "CNT", "STRT", "CNT", "STRT", "STRT"]
    assert own_labels(chunker, [toy[1].words], [toy[1].tags]) == [expected]


def test_a_sentence_that_no_seen_chunk_fits_is_left_outside():
    corpus = [Sentence(["a", "b"], ["JJ", "NN"], chunks=["B-NP", "I-NP"])]
    for method in ("generative", "discriminative"):
        chunker = chunker_of(corpus, method=method, chunk_encoding="bilou")
        assert bio(chunker, [["a"]], [["JJ"]]) == [["O"]]


@pytest.mark.parametrize(
    ("tags", "message"),
    [
        ([None, None, None], "needs tagged words"),
        (["PROPN", "NOUN", "VERB"], "another tagset"),
        (["NNP", "VBD", "DT", "NN"], "another tagset"),
        (["NNP", "PREP", "NN", "VFM"], "another tagset"),
        (["t1", "t2", "NN"], "another tagset"),
    ],
)
def test_missing_or_foreign_tags_are_refused(toy, tags, message):
    with pytest.raises(IndicHmmError, match=message):
        bio(chunker_of(toy), [["घर"] * len(tags)], [tags])


def test_a_rare_tag_of_the_same_tagset_is_no_reason_to_refuse(toy):
    found = bio(chunker_of(toy), [["वाह"], ["घर"] * 3], [["INJ"], ["NN", "NN", "BRAND"]])
    assert found[1][0] == "B-NP"


@pytest.mark.parametrize(
    ("label", "upos", "head", "bare"),
    [
        ("NP", "ADJ NOUN ADP PART PUNCT", 1, (0, 2)),
        ("NP", "PUNCT PROPN PROPN PUNCT ADP", 2, (1, 3)),
        ("NP", "NUM ADP", 0, (0, 1)),
        ("NP", "ADP ADP", 0, None),
        ("VGF", "PART VERB AUX AUX", 1, None),
        ("VGF", "PART AUX AUX", 1, None),
    ],
)
def test_heads_and_bare_phrases(label, upos, head, bare):
    upos = upos.split()
    found = phrases.noun_phrases([(0, len(upos), label)], ["w"] * len(upos), upos)
    assert (phrases.head(label, upos), found) == (head, [(*bare, "NP")] if bare else [])


@pytest.mark.parametrize(
    ("text", "upos", "sizes", "joined"),
    [
        ("राम के भाई का बेटा", "PROPN ADP NOUN ADP NOUN", [2, 2, 1], [5]),
        ("mera phone", "PRON NOUN", [1, 1], [2]),
        ("राम के लिए आम", "PROPN ADP ADP NOUN", [3, 1], [3, 1]),
        ("उसके बाद", "PRON ADP", [1, 1], [1, 1]),
    ],
)
def test_genitives_join(text, upos, sizes, joined):
    spans = [Chunk(sum(sizes[:i]), sum(sizes[: i + 1]), "NP") for i in range(len(sizes))]
    found = phrases.join_genitives(spans, text.split(), upos.split())
    assert [span.end - span.start for span in found] == joined
