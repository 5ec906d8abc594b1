from html.parser import HTMLParser

from spacy_indic_hmm import corpus
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.layers.outcomes import Outcome
from spacy_indic_hmm.evaluation.page import MOST_LABELS, HeatMap


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.elements, self.text = [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text.append(data)

    def values(self, name):
        return [attributes[name] for _, attributes in self.elements if name in attributes]


def test_every_cell_opens_its_own_examples(run, tmp_path):
    run("evaluate gold.conllu -m good.hmm -m poor.hmm --html", tmp_path / "r.html")
    page = Page(tmp_path / "r.html")
    links = [link.removeprefix("#") for link in page.values("href") if link != "#closed"]
    assert len(links) == len(set(links)) > 20
    assert sorted(links) == sorted(page.values("id"))
    assert page.values("charset") == ["utf-8"]
    assert not page.values("src")
    assert {"Comparison", "Word languages", "Chunks from gold tags", "पानी"} <= set(page.text)


def test_words_labels_and_file_names_stay_text(run, tmp_path):
    word, tag = "<script>alert(1)</script>", '"><img/src=x>'
    gold, found = tmp_path / "gold.jsonl", tmp_path / "<i>.jsonl"
    corpus.write([Sentence([word, "{{1+1}}&amp;"], [tag, "NN"])], gold)
    corpus.write([Sentence([word, "{{1+1}}&amp;"], ["NN", tag])], found)
    run("evaluate", gold, "--predicted", found, "--html", tmp_path / "r.html")
    page = Page(tmp_path / "r.html")
    assert not {"script", "img", "i"} & {name for name, _ in page.elements}
    assert {word, tag, "{{1+1}}&amp;", str(found)} <= set(page.text)


def test_a_large_tagset_keeps_its_commonest_error_and_a_long_sentence_is_cut():
    gold = [f"T{n}" for n in range(200) for _ in range(3)] + ["rare"]
    words = [f"w{n}" for n in range(len(gold))]
    heat_map = HeatMap(Outcome([words], [gold], [[*gold[:-1], "T199"]]))
    assert (len(heat_map.columns), heat_map.hidden) == (MOST_LABELS, 201 - MOST_LABELS)
    (example,) = heat_map.cells["rare", "T199"].examples
    assert example[:3] == (" ".join(["…", *words[-13:-1]]), "w600", "")
