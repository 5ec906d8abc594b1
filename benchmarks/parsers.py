"""The bundled Hindi parser's speed, beside UDPipe 1's and spaCy's, in one run.

python benchmarks/parsers.py, with $INDIC_HMM_CORPORA set.

A parser's speed depends on its size and its labels, not on how long it has learned. So the peers
are trained, with their default sizes, on only a few sentences, and their accuracy is not shown.
Every system gets words that are already tagged, and spaCy's parser does not use the tags.
"""

import os
import tempfile
import warnings
from pathlib import Path

from command_line import Figure, print_figures
from pipelines import consume
from timing import best_times, fresh

from spacy_indic_hmm.catalogue.readers import READERS
from spacy_indic_hmm.corpus import Sentence, write
from spacy_indic_hmm.corpus.docs import to_doc
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.tasks import Batch

N_TRAINING = 150


def udpipe_sentences(sentences):
    from ufal import udpipe

    with tempfile.TemporaryDirectory() as folder:
        write(sentences, path := Path(folder, "text.conllu"))
        reader, found = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
        reader.setText(path.read_text("utf-8"))
    while reader.nextSentence(sentence := udpipe.Sentence()):
        found.append(sentence)
    return found


def udpipe_job(training, tagged):
    from ufal import udpipe

    trees, error = udpipe_sentences(training), udpipe.ProcessingError()
    content = udpipe.Trainer.train(
        "morphodita_parsito", trees, udpipe.Sentences(), "none", "none", "iterations=1", error
    )
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "model")).write_bytes(content)
        model = udpipe.Model.load(str(path))
    given = udpipe_sentences(tagged)
    return lambda _: [model.parse(sentence, model.DEFAULT) for sentence in given]


def spacy_job(factory, training, tagged):
    import spacy
    from spacy.training import Example

    nlp = spacy.blank("hi")
    parser = nlp.add_pipe(factory)
    if factory == "parser":
        examples = [
            Example(to_doc(Sentence(x.words), nlp.vocab), to_doc(x, nlp.vocab)) for x in training
        ]
        optimizer = nlp.initialize(lambda: examples)
        for batch in spacy.util.minibatch(examples, 8):
            nlp.update(batch, sgd=optimizer)
    docs = [to_doc(sentence, nlp.vocab) for sentence in tagged]
    return lambda _: consume(parser.pipe(docs, batch_size=256))


def our_jobs(tagged):
    from nltk_ext import DependencyParser

    task, nltk_parser = storage.load("hi", ["parser"])["parser"], DependencyParser.load("hi")
    given = {"tags": [x.tags for x in tagged], "upos": [x.upos for x in tagged]}
    pairs = [list(zip(x.words, x.tags, strict=True)) for x in tagged]

    def rows(words):
        task.predict(batch := Batch(words, given))
        return batch.rows("heads"), batch.rows("deprels")

    return {
        "lists of words to lists of heads and relations": rows,
        "`hmm_parser`": spacy_job("hmm_parser", [], tagged),
        "`DependencyParser.parse_sents`": lambda _: consume(nltk_parser.parse_sents(pairs)),
    }


def measure(corpora):
    training = list(READERS["ud-v1"](corpora / "hindi-ud-2015/hi-ud-dev.conllu"))[:N_TRAINING]
    test = READERS["ud-v1"](corpora / "hindi-ud-2015/hi-ud-test.conllu")
    storage.load("hi", ["tagger"]).label(tagged := [Sentence(x.words) for x in test])
    peers = {
        "UDPipe 1": udpipe_job(training, tagged),
        "spaCy": spacy_job("parser", training, tagged),
    }
    words, ours = [x.words for x in tagged], our_jobs(tagged)
    times = best_times(peers | ours, lambda: fresh(words), turns=4)
    for name, seconds in times.items():
        print(f"{name}: {sum(map(len, words)) / seconds / 1e3:.0f}k tokens a second.")
    return [
        Figure(f"{job}, speed over {x}'s", times[x] / times[job]) for job in ours for x in peers
    ]


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print_figures(measure(Path(os.environ["INDIC_HMM_CORPORA"])))
