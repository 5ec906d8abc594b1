"""The code-mixed models against python-crfsuite, trained on the same labelled examples.

python benchmarks/code_mixed.py [bn_en] [te_en], with $INDIC_HMM_CORPORA set.
Both systems label the recipe's first test set from its words alone. Neither is trained on the
sentences that it labels.
"""

import argparse
import os
import re
import tempfile
from pathlib import Path

import pycrfsuite

from spacy_indic_hmm.recipes.building import find_recipes
from spacy_indic_hmm.recipes.definition.measures import measures
from spacy_indic_hmm.recipes.definition.reading import read_recipe
from spacy_indic_hmm.recipes.fitting import scoring
from spacy_indic_hmm.recipes.fitting.training import fit
from spacy_indic_hmm.recipes.preparing.held_out import HeldOut
from spacy_indic_hmm.recipes.preparing.library import Library
from spacy_indic_hmm.recipes.preparing.preparation import Preparation
from spacy_indic_hmm.recipes.tokens import labelled_in

COMPARED = {"bn_en": ["languages", "tags"], "te_en": ["languages", "tags"]}


def grams(name, values, place, spans):
    padded = ["<s>", "<s>", *values[max(place - 2, 0) : place + 3], "</s>", "</s>"]
    here = 2 + min(place, 2)
    return [f"{name}{a}:{b}={'|'.join(padded[here + a : here + b + 1])}" for a, b in spans]


def features(sentence, layer):
    """Give CRF features: words at ±2, affixes up to 6, shape and, as in our tagger, languages."""
    words = [word.lower() for word in sentence.words]
    singles = [(n, n) for n in range(-2, 3)]
    for place, word in enumerate(words):
        shape = re.sub("[A-Z]+", "A", re.sub("[a-z]+", "a", sentence.words[place]))
        row = ["bias", f"shape={re.sub('[0-9]+', '0', shape)}"]
        row += grams("word", words, place, [*singles, (-1, 0), (0, 1)])
        row += [f"{n}{side}" for n in range(1, 7) for side in (f"<{word[:n]}", f">{word[-n:]}")]
        if layer == "tags":
            row += grams("lang", [str(lang) for lang in sentence.langs], place, singles[1:4])
        yield row


def label_with_crfsuite(layer, training, test):
    """Train CRFsuite on `layer`, and overwrite that layer in `test`.

    CRFsuite has no partial labels, so a word without exactly one label serves only as context.
    """
    trainer = pycrfsuite.Trainer(params={"c1": 0.05, "c2": 0.05, "max_iterations": 100})
    trainer.verbose = False
    for sentence in training:
        pairs = zip(features(sentence, layer), getattr(sentence, layer), strict=True)
        if labelled := [pair for pair in pairs if isinstance(pair[1], str)]:
            trainer.append(*zip(*labelled, strict=True))
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(f"{folder}/crf")
        with pycrfsuite.Tagger().open(f"{folder}/crf") as tagger:
            for sentence in test:
                setattr(sentence, layer, tagger.tag(list(features(sentence, layer))))


def compare(name, corpora):
    recipe = read_recipe(*find_recipes([name]))
    library = Library(recipe, corpora)
    data = Preparation(recipe, library)
    gold, ours, theirs = [], [], []
    for fold in scoring.folds_of(recipe.test[0], library):
        held_out = HeldOut(fold)
        model = fit(recipe, data, recipe.tasks, held_out)
        # CRFsuite overwrites one layer after another.
        overwritten = scoring.predict(model, fold)
        for layer in map(measures().get, COMPARED[name]):
            examples = data.examples(model.writer(layer).name, held_out)
            training = labelled_in(examples, [layer, "langs", "tags"])
            label_with_crfsuite(layer, training, overwritten)
        gold += fold
        ours += scoring.predict(model, fold)
        theirs += overwritten
    for measure in COMPARED[name]:
        scores = [f"{scoring.measure(measure, gold, found):.2f}" for found in (ours, theirs)]
        print(f"| {' | '.join([name, recipe.test[0].name, measure, *scores])} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=list(COMPARED))
    names = parser.parse_args().models
    print("| Model | Test | Measure | Ours | CRFsuite |\n|---|---|---|---|---|")
    for name in names:
        compare(name, Path(os.environ["INDIC_HMM_CORPORA"]))
