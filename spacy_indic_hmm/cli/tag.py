"""indic-hmm tag"""

import argparse
from collections.abc import Iterator

from spacy_indic_hmm import corpus
from spacy_indic_hmm.cli import options, streams
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.text.sentences import stream_sentences
from spacy_indic_hmm.workflows.labelling import Labelling, Request, batches


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", default=["-"], metavar="FILE")
    parser.add_argument("--model", "-m", required=True)
    parser.add_argument("--text")
    parser.add_argument("--confidence", action="store_true")
    options.add_tasks_option(parser, "all that the model has")
    streams.add_input_options(parser)
    streams.add_output_options(parser)


def run(args: argparse.Namespace) -> None:
    streams.protect_inputs(args.output, args.files)
    labelling = Labelling(Request(args.model, args.tasks, confidence=args.confidence))

    def labelled() -> Iterator[Sentence]:
        for batch in batches((s, len(s.words)) for s in _sentences(args)):
            labelling.label(batch)
            yield from batch

    streams.write_results(args, labelled(), warn=False)


def _sentences(args: argparse.Namespace) -> Iterator[Sentence]:
    if args.text is not None:
        yield from (Sentence(w, spaces=s) for w, s in stream_sentences(args.text))
        return
    for source, format in streams.open_inputs(args, args.files):
        if format == corpus.TEXT:
            yield from (Sentence(w, spaces=s) for w, s in stream_sentences(source.lines()))
        else:
            yield from corpus.read_source(source, format)
