"""indic-hmm parse"""

import argparse

from spacy_indic_hmm.cli import streams, syntax_options
from spacy_indic_hmm.corpus import STANDARD_STREAM
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.syntax.induction.guides import match_guides
from spacy_indic_hmm.syntax.reading import read_trees, sentences_of_text
from spacy_indic_hmm.syntax.storage import load_grammar
from spacy_indic_hmm.syntax.tagging import tagged
from spacy_indic_hmm.syntax.trees import as_sentence


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `indic-hmm parse` to `parser`, the command's own subparser."""
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="raw text or corpora (default: standard input)"
    )
    parser.add_argument("--text", help="raw text to parse, instead of files")
    parser.add_argument("--model", required=True, metavar="FILE", help="a parser made by induce")
    syntax_options.add_guides(
        parser, "each tree guides the parse of the sentence with the same words"
    )
    syntax_options.add_tagger(parser, default=None, described="the tagger that induce used")
    streams.add_encoding(parser)
    syntax_options.add_tree_output(parser, "conllu; brackets for CCM alone")


def run(args: argparse.Namespace) -> None:
    """Parse sentences with an induced grammar. `args` is the parsed command line."""
    if args.files and args.text is not None:
        raise IndicHmmError("give either files or --text, not both")
    files = args.files or ([STANDARD_STREAM] if args.text is None else [])
    syntax_options.protect([args.output], [*files, *args.guides, args.model])
    grammar = load_grammar(args.model)
    format = syntax_options.tree_format(args) or ("conllu" if grammar.dmv else "brackets")
    if format == "conllu" and not grammar.dmv:
        raise IndicHmmError("CCM alone finds no heads: use --to brackets, or induce with DMV")
    sentences = [as_sentence(tree) for tree in read_trees(files, encoding=args.encoding, raw=True)]
    sentences += sentences_of_text([args.text or ""])
    guides = match_guides(sentences, read_trees(args.guides, encoding=args.encoding))
    if args.guides and sentences and not any(guides):
        raise IndicHmmError("no guide has the same words as any sentence: check their tokens")
    tagger = args.tagger or grammar.options.tagger
    sentences = tagged(sentences, tagger, grammar.options.column, retag=args.retag)
    parses = grammar.parse(sentences, guides)
    trees = [parse.sentence if format == "conllu" else parse.phrase for parse in parses]
    syntax_options.write_trees(trees, args.output)
