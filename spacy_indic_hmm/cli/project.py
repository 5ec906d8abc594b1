"""indic-hmm project"""

import argparse

from spacy_indic_hmm.cli import streams, syntax_options
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.syntax.alignment.pharaoh import Links
from spacy_indic_hmm.syntax.projection.dependencies import project_dependencies
from spacy_indic_hmm.syntax.projection.phrases import project_phrase
from spacy_indic_hmm.syntax.reading import read_links, read_trees
from spacy_indic_hmm.syntax.tagging import tagged
from spacy_indic_hmm.syntax.trees import Phrase, as_sentence, phrase_from_heads


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `indic-hmm project` to `parser`, the command's own subparser."""
    parser.add_argument(
        "english", metavar="EN", help="English trees, as CoNLL-U, a DocBin or brackets"
    )
    parser.add_argument(
        "hindi", metavar="HI", help="their translations: tokenised lines or CoNLL-U"
    )
    parser.add_argument(
        "links", metavar="LINKS", help="word links in Pharaoh format, or - for standard input"
    )
    parser.add_argument(
        "--no-rules",
        action="store_true",
        help="project dependencies without the help of the head-final rules for Hindi",
    )
    parser.add_argument(
        "--min-trust",
        type=float,
        default=0,
        metavar="0..1",
        help="leave out trees whose trust score (how cleanly the tree projected) is lower",
    )
    parser.add_argument(
        "--trust", metavar="FILE", help="write each tree's trust score, one per line"
    )
    syntax_options.add_tagger(parser, default="hi", described="hi")
    streams.add_encoding(parser)
    syntax_options.add_tree_output(parser, "the kind of tree that EN holds")


def run(args: argparse.Namespace) -> None:
    """Project English trees onto their translations. `args` is the parsed command line."""
    if not 0 <= args.min_trust <= 1:
        raise IndicHmmError(f"--min-trust must be from 0 to 1, not {args.min_trust}")
    syntax_options.protect([args.output, args.trust], [args.english, args.hindi, args.links])
    english = read_trees(args.english, encoding=args.encoding, job="projection")
    hindi = list(map(as_sentence, read_trees(args.hindi, encoding=args.encoding, job="projection")))
    links = read_links(args.links, len(english))
    syntax_options.check_in_step(english, hindi, (args.english, args.hindi))
    syntax_options.check_in_step(english, links, (args.english, args.links))
    hindi = tagged(hindi, args.tagger, "upos", retag=args.retag)
    triples = track(list(zip(english, hindi, links, strict=True)), "Projecting", "sentences")
    projected = (_project(args, *triple) for triple in triples)
    kept = [(tree, trust) for tree, trust in projected if trust >= args.min_trust]
    syntax_options.write_trees([tree for tree, _ in kept], args.output)
    if args.trust:
        syntax_options.write_lines((f"{trust:.3f}" for _, trust in kept), args.trust)


def _project(
    args: argparse.Namespace, english: Sentence | Phrase, hindi: Sentence, links: Links
) -> tuple[Sentence | Phrase, float]:
    if isinstance(english, Phrase):
        if syntax_options.tree_format(args) == "conllu":
            raise IndicHmmError("brackets have no heads to project: give EN as CoNLL-U")
        return project_phrase(english, hindi, links)
    if syntax_options.tree_format(args) == "brackets":
        return project_phrase(phrase_from_heads(english), hindi, links)
    return project_dependencies(english, hindi, links, rules=not args.no_rules)
