"""The `hmm_langid` component."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from spacy.scorer import Scorer
from spacy.tokens import Doc, Span, Token
from spacy.training import Example

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.sentence import completed
from spacy_indic_hmm.pipeline import docs
from spacy_indic_hmm.pipeline.batch import Batch
from spacy_indic_hmm.pipeline.component import Component, claim_extension
from spacy_indic_hmm.tasks.languages import code_mixing_index, language_runs


class LanguagePipe(Component):
    task = "langid"
    layers = ("langs",)

    def register(self) -> None:
        name = self.cfg["extension"]
        claim_extension(Token, name)
        index = "code_mixing_index" if name == docs.EXTENSION else f"{name}_mixing_index"
        for owner in (Doc, Span):
            claim_extension(owner, index, partial(_mixing_index, name))

    def read(self, doc: Doc) -> Iterable[Sentence]:
        return docs.from_doc(doc, extension=self.cfg["extension"])

    def annotate(self, batch: Batch) -> None:
        given = None if self.cfg["overwrite"] else batch.extension(self.cfg["extension"])
        found = self.hmm.need("langid").label(batch.sentences, given)
        if given:
            found = list(map(completed, given, found))
        for doc, languages in zip(batch.docs, batch.by_doc(found), strict=True):
            docs.set_token_values(doc, self.cfg["extension"], languages)
            doc.spans[self.cfg["spans_key"]] = [Span(doc, *run) for run in language_runs(languages)]

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        def language(token: Token, _: str) -> Any:
            return docs.token_value(self.cfg["extension"], token)

        return Scorer.score_token_attr(examples, "lang", getter=language)


def _mixing_index(extension: str, tokens: Doc | Span) -> float:
    return code_mixing_index(docs.token_value(extension, token) for token in tokens)
