"""The `hmm_parser` component."""

from collections.abc import Iterable
from typing import Any

from spacy.scorer import Scorer
from spacy.tokens import Token
from spacy.training import Example

from spacy_indic_hmm.pipeline.component import Component
from spacy_indic_hmm.pipeline.settings import ParserConfig
from spacy_indic_hmm.tasks import Parser
from spacy_indic_hmm.tasks.parsing.grammar import main_relation


class ParserPipe(Component, ParserConfig):
    """Sets `token.head` and `token.dep_`, with one tree for each sentence."""

    task = Parser

    def own_scores(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """As in `indic-hmm evaluate` and UD's scorer, punctuation counts and subtypes do not."""
        return Scorer.score_deps(examples, "dep", getter=_main_relation)


def _main_relation(token: Token, _: str) -> str:
    return main_relation(token.dep_).lower()
