"""indic-hmm align"""

import argparse

from spacy_indic_hmm.cli import streams, syntax_options
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.syntax.alignment.aligner import align
from spacy_indic_hmm.syntax.alignment.learning import check_english_first, learn_lexicon, read_pairs
from spacy_indic_hmm.syntax.alignment.pharaoh import to_pharaoh
from spacy_indic_hmm.syntax.reading import read_trees
from spacy_indic_hmm.syntax.storage import load_lexicon, save_lexicon
from spacy_indic_hmm.syntax.trees import as_sentence


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `indic-hmm align` to `parser`, the command's own subparser."""
    parser.add_argument(
        "english", metavar="EN", help="English, as tokenised lines, CoNLL-U or brackets"
    )
    parser.add_argument("hindi", metavar="HI", help="the translations, in any of those formats")
    knowledge = parser.add_mutually_exclusive_group()
    knowledge.add_argument(
        "--learn-from",
        nargs="+",
        default=[],
        metavar="FILE",
        help="dictionaries or sentence pairs, as English TAB Hindi; sentence pairs need eflomal",
    )
    knowledge.add_argument("--lexicon", metavar="FILE", help="use a lexicon from --save-lexicon")
    parser.add_argument("--save-lexicon", metavar="FILE", help="save the learned lexicon")
    streams.add_encoding(parser)
    streams.add_output(parser)


def run(args: argparse.Namespace) -> None:
    """Write the word links of each sentence pair. `args` is the parsed command line."""
    inputs = [args.english, args.hindi, *args.learn_from, *filter(None, [args.lexicon])]
    syntax_options.protect([args.output, args.save_lexicon], inputs)
    english, hindi = (
        [
            as_sentence(tree).words
            for tree in read_trees(path, encoding=args.encoding, job="alignment")
        ]
        for path in (args.english, args.hindi)
    )
    syntax_options.check_in_step(english, hindi, (args.english, args.hindi))
    pairs = list(zip(english, hindi, strict=True))
    check_english_first(pairs, args.english)
    if args.lexicon:
        lexicon = load_lexicon(args.lexicon)
    else:
        dictionary, parallel = read_pairs(args.learn_from, args.encoding)
        # If eflomal has to run anyway, add the sentences to align, so that it learns their words.
        lexicon = learn_lexicon(dictionary, parallel and [*parallel, *pairs])
    if args.save_lexicon:
        save_lexicon(lexicon, args.save_lexicon)
    links = (align(*pair, lexicon) for pair in track(pairs, "Aligning", "sentences"))
    syntax_options.write_lines(map(to_pharaoh, links), args.output)
