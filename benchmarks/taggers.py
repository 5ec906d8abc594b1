"""The taggers to compare, each with a function to train it into a file and a function to load it.

Loading gives a tagging function, which takes lists of str and gives the finished result in the
tool's own form. The "floor" is the least work that any tagger must do: one dict look-up per word.
"""

import pickle
import random
from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import NamedTuple

CNN_EPOCHS = 5


class System(NamedTuple):
    train: Callable
    load: Callable
    tags_of: Callable = lambda tagged: [tag for _, tag in tagged]


def unzipped(sentences):
    return [[w for w, _ in s] for s in sentences], [[t for _, t in s] for s in sentences]


def train_ours(sentences, path, corpora, *, unlabelled=False, **options):
    from nltk_ext import HMMTagger

    text = sorted(corpora.glob("raw-text/hi-*")) if unlabelled else None
    HMMTagger.train(sentences, unlabelled=text, **options).save(path)


def load_ours(path):
    from nltk_ext import HMMTagger
    from spacy_indic_hmm.model import storage

    return HMMTagger(storage.load(path)).tag_sents  # `HMMTagger.load` could share warm caches.


def train_tnt(sentences, path, _):
    from nltk.tag import TnT

    tagger = TnT()
    tagger.train(sentences)
    path.write_bytes(pickle.dumps(tagger))


def train_perceptron(sentences, path, _):
    from nltk.tag import PerceptronTagger

    random.seed(0)
    tagger = PerceptronTagger(load=False)
    tagger.train(sentences)
    path.write_bytes(pickle.dumps(tagger))


def load_nltk(path):
    return pickle.loads(path.read_bytes()).tag_sents


def word_features(words):
    """Words within two places, affixes of up to six characters, and shape."""
    padded = ["<s>", "<s>", *words, "</s>", "</s>"]
    return [
        [
            *(f"w{offset}={padded[i + offset]}" for offset in range(5)),
            *(f"p={word[:n]}" for n in range(1, min(len(word), 6) + 1)),
            *(f"s={word[-n:]}" for n in range(1, min(len(word), 6) + 1)),
            "shape=" + "".join(kind for kind, _ in groupby(map(character_kind, word))),
        ]
        for i, word in enumerate(words)
    ]


def character_kind(character):
    return "d" if character.isdigit() else character if character.isascii() else "x"


def fit_crf(features, labels, path, iterations=100):
    import pycrfsuite

    trainer = pycrfsuite.Trainer(verbose=False)
    for sentence in zip(features, labels, strict=True):
        trainer.append(*sentence)
    trainer.set_params({"c1": 0.1, "c2": 0.1, "max_iterations": iterations})
    trainer.train(str(path))


def train_crf(sentences, path, _):
    words, tags = unzipped(sentences)
    fit_crf(map(word_features, words), tags, path)


def load_crf(path, features=word_features):
    import pycrfsuite

    tagger = pycrfsuite.Tagger()
    tagger.open(str(path))
    return lambda sentences: [tagger.tag(features(sentence)) for sentence in sentences]


def rustling_model(kind, n_states=1):
    from rustling.hmm import HiddenMarkovModel
    from rustling.perceptron_pos_tagger import AveragedPerceptron

    # rustling's default, adding one to every count, smooths too much. Given tags, it makes a
    # state for each, whatever n_states says.
    hmm = HiddenMarkovModel(n_states=n_states, gamma=0.01)
    return hmm if kind == "hmm" else AveragedPerceptron()


def train_rustling(kind, sentences, path, _):
    names = sorted({tag for sentence in sentences for _, tag in sentence})
    path.with_suffix(".tags").write_text(" ".join(names))
    model = rustling_model(kind)
    model.fit(*unzipped(sentences))
    model.save(str(path))


def load_rustling(kind, path):
    names = path.with_suffix(".tags").read_text().split()
    model = rustling_model(kind, len(names))  # Loading checks the number of states.
    model.load(str(path))
    if kind == "hmm":  # The HMM gives state numbers, not tags.
        return lambda sentences: [[names[n] for n in path] for path in model.predict(sentences)]
    return model.predict


def train_cnn(sentences, path, _):
    import spacy
    from spacy.tokens import Doc
    from spacy.training import Example

    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("hi")
    nlp.add_pipe("tagger")
    examples = [
        Example.from_dict(Doc(nlp.vocab, words), {"tags": tags})
        for words, tags in zip(*unzipped(sentences), strict=True)
    ]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(CNN_EPOCHS):
        random.shuffle(examples)
        for batch in spacy.util.minibatch(examples, 32):
            nlp.update(batch, sgd=optimizer, drop=0.1)
    nlp.to_disk(path)


def load_cnn(path):
    import spacy
    from spacy.tokens import Doc

    nlp = spacy.load(path)
    return lambda sentences: list(nlp.pipe(Doc(nlp.vocab, words) for words in sentences))


def train_floor(sentences, path, _):
    from nltk.tag import UnigramTagger

    tagger = UnigramTagger(sentences)
    words = {word for sentence in sentences for word, _ in sentence}
    path.write_bytes(pickle.dumps(dict(tagger.tag(list(words)))))


def load_floor(path):
    d = pickle.loads(path.read_bytes())
    return lambda sents: [[(w, d.get(w)) for w in s] for s in sents]


BEST, PLAIN, TRIGRAM = "ours, with raw text", "ours", "ours, generative"
TNT, CRF, RUSTLING, CNN, FLOOR = (
    "NLTK TnT",
    "CRFsuite",
    "rustling HMM",
    "spaCy CNN",
    "commonest tag",
)
SYSTEMS = {
    BEST: System(partial(train_ours, unlabelled=True), load_ours),
    PLAIN: System(train_ours, load_ours),
    TRIGRAM: System(partial(train_ours, method="generative"), load_ours),
    TNT: System(train_tnt, load_nltk),
    "NLTK perceptron": System(train_perceptron, load_nltk),
    CRF: System(train_crf, load_crf, list),
    RUSTLING: System(partial(train_rustling, "hmm"), partial(load_rustling, "hmm"), list),
    "rustling perceptron": System(
        partial(train_rustling, "perceptron"), partial(load_rustling, "perceptron"), list
    ),
    CNN: System(train_cnn, load_cnn, lambda doc: [token.tag_ for token in doc]),
    FLOOR: System(train_floor, load_floor),
}
