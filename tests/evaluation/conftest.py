import json
import random

import pytest

from spacy_indic_hmm import corpus
from spacy_indic_hmm.cli.main import main
from spacy_indic_hmm.corpus import Sentence

WORDS = {
    "JJ": ["बड़ा", "नया", "smart", "सोना"],
    "NN": ["घर", "पानी", "phone", "खाना", "सोना"],
    "PSP": ["में", "से", "पर"],
    "VM": ["गया", "देखा", "खाना", "सोना", "देना"],
}
UPOS = {"JJ": "ADJ", "NN": "NOUN", "PSP": "ADP", "VM": "VERB"}


def make_sentences(n, seed):
    """Noun phrases and a verb, with ambiguous words, new words and word languages."""
    rng, sentences = random.Random(seed), []
    for _ in range(n):
        phrases = [["JJ"] * rng.randrange(2) + ["NN"] + ["PSP"] * rng.randrange(2) for _ in "abc"]
        tags = [tag for phrase in phrases for tag in phrase] + ["VM"]
        chunks = [f"{'I' if i else 'B'}-NP" for p in phrases for i in range(len(p))] + ["B-VGF"]
        words = [rng.choice(WORDS[tag]) for tag in tags]
        words[rng.randrange(len(words))] = "".join(rng.choices("कगचजतदपब", k=5))
        langs = ["en" if word.isascii() else "hi" for word in words]
        sentences.append(Sentence(words, tags, [UPOS[tag] for tag in tags], langs, chunks))
    return sentences


@pytest.fixture(scope="session")
def sentences():
    return make_sentences


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """train.conllu and gold.conllu, with good.hmm and a poor.hmm that knows no context."""
    path = tmp_path_factory.mktemp("evaluation")
    corpus.write(make_sentences(120, 1), path / "train.conllu")
    corpus.write(make_sentences(80, 2), path / "gold.conllu")
    for name, options in {"good": [], "poor": ["--method", "generative", "--ngram", "1"]}.items():
        tasks = ["--tasks", "tagger"] if options else []
        command = ["train", str(path / "train.conllu"), "-o", str(path / f"{name}.hmm")]
        assert main([*command, *options, *tasks]) == 0
    return path


@pytest.fixture
def run(folder, capsys, monkeypatch):
    """Run `indic-hmm` in `folder`, within this process. Gives its output, or else its error."""
    monkeypatch.chdir(folder)

    def run(command, *more, ok=True):
        capsys.readouterr()
        status = main([*command.split(), *map(str, more)])
        out, err = capsys.readouterr()
        assert (status == 0) == ok, err
        run.stderr = err
        return err if not ok else json.loads(out) if "--json" in command else out

    return run
