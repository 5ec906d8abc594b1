"""The `hmm_langid` component."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from spacy.scorer import Scorer
from spacy.tokens import Doc, Span, Token
from spacy.training import Example

from spacy_indic_hmm.corpus.docs import Names
from spacy_indic_hmm.pipeline.component import Component
from spacy_indic_hmm.pipeline.docs import claim_extension, token_value
from spacy_indic_hmm.pipeline.settings import LanguageConfig
from spacy_indic_hmm.pipeline.span_groups import set_spans
from spacy_indic_hmm.pipeline.token_table import TokenTable
from spacy_indic_hmm.tasks import Batch, LanguageIdentifier
from spacy_indic_hmm.tasks.code_mixing import code_mixing_index, language_runs


class LanguagePipe(Component, LanguageConfig):
    """Sets each word's language, the spans of words in one language, and the code-mixing index."""

    task = LanguageIdentifier

    def register(self) -> None:
        register_languages(self.extension)

    @property
    def names(self) -> Names:
        return {"langs": self.extension}

    def annotate(self, table: TokenTable) -> Batch:
        batch = super().annotate(table)
        set_spans(table, self.spans_key, batch.rows("langs"), language_runs)
        return batch

    def own_scores(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        def language(token: Token, _: str) -> Any:
            return token_value(self.extension, token)

        return Scorer.score_token_attr(examples, "lang", getter=language)


def register_languages(name: str) -> None:
    """Register the token extension `name` for word languages, and their code-mixing index."""
    claim_extension(Token, name)
    index = "code_mixing_index" if name == LanguageConfig.extension else f"{name}_mixing_index"
    for owner in (Doc, Span):
        claim_extension(owner, index, partial(_mixing_index, name))


def _mixing_index(extension: str, tokens: Doc | Span) -> float:
    return code_mixing_index(token_value(extension, token) for token in tokens)
