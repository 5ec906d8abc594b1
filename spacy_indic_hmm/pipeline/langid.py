"""The `hmm_langid` component."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from spacy.scorer import Scorer
from spacy.tokens import Doc, Span, Token
from spacy.training import Example

from spacy_indic_hmm.corpus.docs import Names
from spacy_indic_hmm.pipeline.batch import DocBatch
from spacy_indic_hmm.pipeline.component import Component
from spacy_indic_hmm.pipeline.docs import claim_extension, token_value
from spacy_indic_hmm.pipeline.settings import LanguageConfig
from spacy_indic_hmm.tasks.languages import LanguageIdentifier, code_mixing_index, language_runs


class LanguagePipe(Component, LanguageConfig):
    """Sets each word's language, the runs of one language, and the code-mixing index."""

    task = LanguageIdentifier

    def register(self) -> None:
        name = self.extension
        claim_extension(Token, name)
        index = "code_mixing_index" if name == LanguagePipe.extension else f"{name}_mixing_index"
        for owner in (Doc, Span):
            claim_extension(owner, index, partial(_mixing_index, name))

    @property
    def names(self) -> Names:
        return {"langs": self.extension}

    def annotate(self, docs: Sequence[Doc]) -> DocBatch:
        placed = super().annotate(docs)
        for doc, languages in zip(docs, placed.by_doc(placed.batch.rows("langs")), strict=True):
            doc.spans[self.spans_key] = [Span(doc, *run) for run in language_runs(languages)]
        return placed

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        def language(token: Token, _: str) -> Any:
            return token_value(self.extension, token)

        return Scorer.score_token_attr(examples, "lang", getter=language)


def _mixing_index(extension: str, tokens: Doc | Span) -> float:
    return code_mixing_index(token_value(extension, token) for token in tokens)
