"""Entity F1 on IL-NER, with all its labels, after training on it and on raw text.

python benchmarks/entities.py, with $INDIC_HMM_CORPORA set and the extra `teacher` installed.
"""

import os
import warnings
from pathlib import Path

from spacy_indic_hmm.corpus import Sentence, layer_of, read
from spacy_indic_hmm.evaluation import scores
from spacy_indic_hmm.model.training import train

TEACHER = "FacebookAI/xlm-roberta-base"
TEXTS = {
    "Hindi": ["hi-news", "hi-ntrex", "hi-comi-lingua", "hi-commonvoice"],
    "Urdu": ["ur-wikipedia", "ur-ntrex"],
}


def f1(model, gold):
    found = [Sentence(sentence.words) for sentence in gold]
    model.label(found)
    return 100 * scores.chunk_score(layer_of(gold, "entities"), layer_of(found, "entities")).f1


def compare(corpora, language):
    training, dev, test = (
        list(read(corpora / f"entities/il-ner/{language}-{part}.txt.gz"))
        for part in ("train", "dev", "test")
    )
    text = {"unlabelled": [corpora / f"raw-text/{name}.txt.gz" for name in TEXTS[language]]}
    runs = {"corpus alone": {}, "with vectors": text, "taught": text | {"teacher": TEACHER}}
    for name, options in runs.items():
        model = train(training, **options)
        print(f"{language}, {name}: dev {f1(model, dev):.1f}, test {f1(model, test):.1f}")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for language in TEXTS:
        compare(Path(os.environ["INDIC_HMM_CORPORA"]), language)
