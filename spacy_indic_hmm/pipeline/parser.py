"""The `hmm_parser` and `hmm_textacy_labels` components."""

from collections.abc import Iterable
from typing import Any

from spacy.scorer import Scorer
from spacy.tokens import Doc, Token
from spacy.training import Example

from spacy_indic_hmm.pipeline.component import Component
from spacy_indic_hmm.pipeline.settings import ParserConfig
from spacy_indic_hmm.tasks import Parser
from spacy_indic_hmm.tasks.parsing.grammar import main_relation
from spacy_indic_hmm.tasks.parsing.negation import is_negation


class ParserPipe(Component, ParserConfig):
    """Sets `token.head` and `token.dep_`, with one tree for each sentence."""

    task = Parser

    def own_scores(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """As in `indic-hmm evaluate` and UD's scorer, punctuation counts and subtypes do not."""
        return Scorer.score_deps(examples, "dep", getter=_main_relation)


def _main_relation(token: Token, _: str) -> str:
    return main_relation(token.dep_).lower()


def use_textacy_labels(doc: Doc) -> Doc:
    """Rename the objects and negations of `doc` as spaCy's English pipelines name them."""
    for token in doc:
        if token.dep_ == "obj":
            token.dep_ = "dobj"
        elif token.dep_ == "advmod" and is_negation(token.text):
            token.dep_ = "neg"
    return doc
