from pathlib import Path
from random import Random

import pytest

from spacy_indic_hmm.cli.main import main
from spacy_indic_hmm.corpus import Sentence, write
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.recipes.morphology import agreement
from spacy_indic_hmm.recipes.morphology.analysis import Analyser
from spacy_indic_hmm.recipes.morphology.paradigms import Paradigms
from spacy_indic_hmm.recipes.synthetic import entities
from spacy_indic_hmm.recipes.synthetic.word_lists import WordLists
from spacy_indic_hmm.recipes.tokens import Token, choices

TABLES = Path(__file__).parents[2] / "configs/paradigms"


def tokens(text):
    return [Token(*token.split("/")) for token in text.split()]


def analysed(text, evidence=""):
    analyser = Analyser(Paradigms(TABLES / "hi.txt"), [tokens(f"{text} {evidence}")])
    return analyser.analyse(tokens(text), Random(0))


def test_the_notation(tmp_path):
    table = "+more\n  0\n  s Plur\nNOUN -Cy C=b,d Fem/Masc if=..\n  Cy,Cie Nom +more\n"
    (tmp_path / "x.txt").write_text(f"{table}NOUN mouse\n  mice Case=Ess\n")
    readings = Paradigms(tmp_path / "x.txt").readings
    [ladies], [mice] = readings("ladies", "NOUN"), readings("mice", "NOUN")
    assert (ladies.lemma, mice.lemma, mice.feats) == ("lady", "mouse", {"Case=Ess"})
    assert ladies.feats == {f"Case=Nom|Gender={x}|Number=Plur" for x in ("Fem", "Masc")}
    assert readings("ladies", "VERB") == readings("abies", "NOUN") == []


@pytest.mark.parametrize(
    ("table", "cause"),
    [("NOUNS -\n 0", "UD tags"), ("NOUN -\n 0 +x", r"\+x"), ("NOUN -\n 0 Imp", "Mood=Imp")],
)
def test_a_slip_is_named_with_its_line(tmp_path, table, cause):
    (tmp_path / "x.txt").write_text(f"# A comment.\n{table}\n")
    with pytest.raises(IndicHmmError, match=f"x.txt:2.*{cause}"):
        Paradigms(tmp_path / "x.txt")


def test_the_text_decides_between_two_stems():
    assert analysed("टोकरों/NOUN", "टोकरा/NOUN टोकरे/NOUN")[0].lemma == "टोकरा"
    assert analysed("टोकरों/NOUN", "टोकर/NOUN टोकरें/NOUN")[0].lemma == "टोकर"


def test_syntax_narrows_a_choice_of_features():
    found = agreement.narrow(analysed("राम/PROPN की/ADP छत/NOUN के/ADP नीचे/ADP"), Random(0))
    assert choices(found[2].feats) == {"Case=Acc|Gender=Fem|Number=Sing|Person=3"}
    assert (found[1].feats, found[3].feats) == ("Case=Acc|Gender=Fem|Number=Sing", "_")


def test_a_teachers_entities_are_mended_by_the_tags_and_the_lists():
    lists = WordLists({"ORG": [[Sentence(["tata motors"]), Sentence(["boat"])]]})
    given = tokens("modi/PROPN ji/PART gst/PROPN mitro/NOUN tata/PROPN motors/NOUN boat/NOUN")
    labels = ["B-PER", "O", "B-ORG", "B-ORG", "B-PER", "O", "O"]
    example = [token._replace(entity=label) for token, label in zip(given, labels, strict=True)]
    found = entities.Gazetteer(lists, "hi").mend(example, Random(0))
    assert [token.entity for token in found] == ["B-PER", "I-PER", "O", "O", "B-ORG", "I-ORG", "O"]


def test_one_added_task_is_rebuilt_and_the_rest_is_kept(inflected, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(inflected, "gold.conllu")
    Path("raw.txt").write_text("घोड़े ने खाया ।\n")
    corpora = "".join(
        f'[{key}]\nname = "{key}"\nmakers = "us"\nlicence = "CC0"\nterms = "open"\n{more}\n'
        for key, more in [
            ("gold", 'tagset = "upos"\nparts.all = ["gold.conllu"]'),
            ("raw", 'reader = "text"\nparts.all = ["raw.txt"]'),
        ]
    )
    head = 'language = "hi"\ndescription = "A toy."\ncorpora = "corpora.toml"\n'
    Path("corpora.toml").write_text(corpora)
    Path("toy.toml").write_text(
        f'{head}adds = ["lemmas.toml"]\n[[data]]\nparts = ["gold/all"]\ntasks = ["tagger"]\n'
        '[[test]]\nname = "gold"\nparts = ["gold/all"]\nfolds = 2\nmeasures = ["UPOS"]\n'
    )
    Path("lemmas.toml").write_text(
        f"{head}analysis.paradigms = '{TABLES / 'hi.txt'}'\n[[data]]\nparts = ['raw/all']\n"
        "steps = ['tag', 'analyse']\ntasks = ['lemmatizer']\n"
    )
    command = ["build", "toy.toml", "--corpora", ".", "-o", "out"]
    assert main([*command, "--tasks", "lemmatizer"]) == 1
    assert main(command) == 0
    first = storage.load("out/toy.hmm")
    write(inflected[::-1], "gold.conllu")  # Training on this would give other weights.
    Path("raw.txt").write_text("लड़के आए ।\n")
    assert main([*command, "--tasks", "lemmatizer"]) == 0
    second = storage.load("out/toy.hmm")
    assert second.card["trained_on"] == first.card["trained_on"]
    assert second.card["tests"]["gold"]["sentences"] == len(inflected)
    assert [corpus["name"] for corpus in second.card["corpora"]] == ["gold", "raw"]
    assert storage.holds(Path("out/toy.hmm"), first["tagger"])
    second.label([sentence := Sentence(["लड़के", "आए", "।"])])
    assert sentence.lemmas[1] == "आना"
