"""A parser learned without a treebank."""

from collections.abc import Iterable, Iterator
from typing import Any, Self, TypeAlias

from nltk.parse import DependencyGraph, ParserI
from nltk.tree import Tree

from nltk_ext.graphs import to_graph
from nltk_ext.syntax.conversion import WordsOrPairs, to_record, to_sentence, to_tree
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.syntax.induction.grammar import Grammar, Guides, Parse, induce
from spacy_indic_hmm.syntax.induction.options import InductionOptions
from spacy_indic_hmm.syntax.reading import sentences_of_text
from spacy_indic_hmm.syntax.storage import load_grammar, save_grammar
from spacy_indic_hmm.syntax.tagging import tagged

Guide: TypeAlias = Tree | DependencyGraph | None


class InducedParser(ParserI):
    """An unsupervised parser with the models of Klein and Manning (2004).

    These are the dependency model with valence (DMV), the constituent-context model (CCM) and their
    product. Make a parser with `train` or `load`. `grammar` is the trained model that it wraps.

    A sentence is a list of (word, tag) pairs, or of words, which the `tagger` option's model then
    tags. A guide is a projected tree over the same words: parses that agree with it are favoured.
    """

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar

    @classmethod
    def train(
        cls,
        sentences: Iterable[WordsOrPairs],
        *,
        guides: Iterable[Guide] | None = None,
        **options: Any,
    ) -> Self:
        """Learn a parser from the tags of `sentences`.

        `guides` has a projected tree or None for each sentence. docs/research/projection.md lists
        the `options`, such as `method`, `passes` and `max_words`.
        """
        chosen = InductionOptions.of(options, guided=guides is not None)
        records = _tagged(map(to_sentence, sentences), chosen)
        return cls(induce(records, chosen, _records(guides)))

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Read the parser that `save` or `indic-hmm induce` wrote to `path`."""
        return cls(load_grammar(path))

    def save(self, path: StrPath) -> None:
        """Write the parser to the file at `path`. Its tagger is stored only as a name or path."""
        save_grammar(self._grammar, path)

    @property
    def objectives(self) -> list[float]:
        """The training objective before each pass of EM."""
        return list(self._grammar.objectives)

    def parse(self, sent: WordsOrPairs, guide: Guide = None) -> Iterator[Tree]:
        """Yield the one best tree for the sentence `sent`, favouring agreement with `guide`."""
        return next(self.parse_sents([sent], [guide]))

    def parse_sents(
        self, sents: Iterable[WordsOrPairs], guides: Iterable[Guide] | None = None
    ) -> Iterator[Iterator[Tree]]:
        """Parse each of `sents` as `parse` does. `guides` has a tree or None for each sentence."""
        parses = self._parse(map(to_sentence, sents), guides)
        return (iter([to_tree(parse.phrase)]) for parse in parses)

    def parse_text(self, text: str) -> list[Tree]:
        """Split raw `text` into sentences, tag them, and give the best tree for each."""
        return [to_tree(parse.phrase) for parse in self._parse(sentences_of_text([text]), None)]

    def parse_dependencies(self, sent: WordsOrPairs, guide: Guide = None) -> DependencyGraph:
        """Give the best dependency tree for the sentence `sent`, favouring agreement with `guide`.

        The parser must include DMV, because CCM alone finds no heads.
        """
        if not self._grammar.dmv:
            raise IndicHmmError('CCM alone finds no heads. Train with method="dmv" or "dmv+ccm".')
        [parse] = self._parse([to_sentence(sent)], [guide])
        return to_graph(parse.sentence)

    def _parse(self, sentences: Iterable[Sentence], guides: Iterable[Guide] | None) -> list[Parse]:
        return self._grammar.parse(_tagged(sentences, self._grammar.options), _records(guides))


def _tagged(sentences: Iterable[Sentence], options: InductionOptions) -> list[Sentence]:
    return tagged(list(sentences), options.tagger, options.column)


def _records(guides: Iterable[Guide] | None) -> Guides:
    if guides is None:
        return None
    return [None if guide is None else to_record(guide) for guide in guides]
