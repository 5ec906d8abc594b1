"""indic-hmm induce"""

import argparse
import sys
from dataclasses import fields

from spacy_indic_hmm.cli import streams, syntax_options
from spacy_indic_hmm.cli.options import add_flags
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.syntax.induction.grammar import induce
from spacy_indic_hmm.syntax.induction.guides import match_guides, spelling
from spacy_indic_hmm.syntax.induction.options import InductionOptions
from spacy_indic_hmm.syntax.reading import read_trees
from spacy_indic_hmm.syntax.storage import save_grammar
from spacy_indic_hmm.syntax.tagging import tagged
from spacy_indic_hmm.syntax.trees import as_sentence


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `indic-hmm induce` to `parser`, the command's own subparser."""
    parser.add_argument(
        "corpora", nargs="*", metavar="CORPUS", help="tagged corpora or raw text; trees are ignored"
    )
    parser.add_argument("--output", "-o", required=True, metavar="FILE", help="the parser to write")
    syntax_options.add_guides(
        parser, "also learn from their sentences, favouring parses that agree with the trees"
    )
    add_flags(parser, fields(InductionOptions), shows_default=True)
    syntax_options.add_retag(parser)
    streams.add_encoding(parser)


def run(args: argparse.Namespace) -> None:
    """Induce a grammar from tag sequences, and save it. `args` is the parsed command line."""
    if not args.corpora and not args.guides:
        raise IndicHmmError("give a corpus to learn from, or --guides, or both")
    syntax_options.protect([args.output], [*args.corpora, *args.guides])
    corpus = read_trees(args.corpora, encoding=args.encoding, raw=True)
    trees = read_trees(args.guides, encoding=args.encoding)
    known = set(map(spelling, corpus))
    corpus += [tree for tree in trees if spelling(tree) not in known]
    sentences = [as_sentence(tree) for tree in corpus]
    if not args.column and not args.retag and any(s.upos and not s.tags for s in sentences):
        args.column = "upos"
    given = {field.name: getattr(args, field.name) for field in fields(InductionOptions)}
    options = InductionOptions.of(given, guided=bool(trees))
    sentences = tagged(sentences, options.tagger, options.column, retag=args.retag)
    grammar = induce(sentences, options, match_guides(sentences, trees))
    save_grammar(grammar, args.output)
    print(
        f"Learned from the {grammar.sentences:,} of {len(sentences):,} sentences "
        f"that have at most {grammar.options.max_words} words.",
        file=sys.stderr,
    )
