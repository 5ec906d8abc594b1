"""The parser's training options, which have the same names wherever they can be set."""

from dataclasses import dataclass

from spacy_indic_hmm.estimators.options import TypedOptions, option


@dataclass(frozen=True)
class ParserOptions(TypedOptions):
    """How a parser is trained. docs/parsing.md says more about each."""

    parser_passes: int = option(
        0, "the parser's epochs; 0 chooses by the size of the corpus", within=(0, 10_000)
    )
    parser_rate: float = option(0.004, "the parser's peak learning rate", within=(1e-6, 1))
    parser_dropout: float = option(
        0.25, "the share of a word's features that the parser leaves out", within=(0, 0.9)
    )
    parser_tag_noise: float = option(
        0.0, "the share of rare content words that the parser sees mistagged", within=(0, 0.9)
    )
    parser_vectors: int = option(
        20_000, "the most words and affixes that the parser learns", within=(1, 5_000_000)
    )
    strict_trees: bool = option(
        False, "keep to all of UD's rules for relations, even those that the corpus often breaks"
    )
