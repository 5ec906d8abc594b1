"""indic-hmm convert"""

import argparse

from spacy_indic_hmm.cli import streams
from spacy_indic_hmm.corpus.conversion import change_tagset, drop_chunk_labels
from spacy_indic_hmm.progress import track


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `indic-hmm convert` to `parser`, the command's own subparser."""
    parser.add_argument(
        "corpora",
        nargs="*",
        default=["-"],
        metavar="CORPUS",
        help="files or folders, gzipped or not (default: standard input)",
    )
    streams.add_tagset_options(parser, "map the tags to this tagset")
    parser.add_argument(
        "--no-chunk-labels", action="store_true", help="keep only the boundaries of chunks"
    )
    streams.add_input_options(parser)
    streams.add_output_options(parser)


def run(args: argparse.Namespace) -> None:
    """Rewrite corpora in another format or tagset. `args` is the parsed command line."""
    streams.check_tagset_options(args)
    streams.protect_inputs(args.output, args.corpora)
    sentences = streams.read_corpora(args, args.corpora)
    if args.tagset:
        # CoNLL-U has a column for UPOS, so the corpus's own tags can stay in the XPOS column.
        keep_tags = args.tagset == "upos" and streams.output_format(args) == "conllu"
        sentences = change_tagset(
            sentences, args.tagset, args.from_tagset, strict=args.strict, keep_tags=keep_tags
        )
    if args.no_chunk_labels:
        sentences = map(drop_chunk_labels, sentences)
    streams.write_results(args, track(sentences, "Converting", "sentences"))
