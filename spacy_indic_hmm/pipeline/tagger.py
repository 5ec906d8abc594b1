"""The `hmm_tagger` component."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from spacy.scorer import Scorer
from spacy.tokens import Doc, Token
from spacy.training import Example

from spacy_indic_hmm.corpus.docs import Names
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.pipeline.batch import DocLayers
from spacy_indic_hmm.pipeline.docs import (
    claim_extension,
    component_of,
    set_component,
    set_token_value,
    token_value,
)
from spacy_indic_hmm.pipeline.settings import TaggerConfig
from spacy_indic_hmm.pipeline.token_table import TokenTable
from spacy_indic_hmm.pipeline.token_values import set_values
from spacy_indic_hmm.pipeline.word_lists import ListPipe
from spacy_indic_hmm.tasks import Batch, Tagger


class TaggerPipe(ListPipe, TaggerConfig):
    """Sets `token.tag_` and `token.pos_`, and offers each tag's probability."""

    task = Tagger

    def register(self) -> None:
        register_confidence(self, self.extension)

    @property
    def names(self) -> Names:
        return {"langs": self.lang_extension, "confidence": self.extension}

    def annotate(self, table: TokenTable) -> Batch:
        offer_confidence(self, self.extension, table)
        return super().annotate(table)

    def add_confidence(self, doc: Doc) -> None:
        """Store, for each token of `doc`, the probability of the tag that it now has."""
        store_confidence(self.hmm, self.names, doc)

    def own_scores(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        examples = list(examples)
        return Scorer.score_token_attr(examples, "tag") | Scorer.score_token_attr(
            examples, "pos", missing_values={0}
        )


def register_confidence(tagger: Any, name: str) -> None:
    """Register the extensions `name`, whose values the component `tagger` computes on demand."""
    claim_extension(Token, name, partial(_confidence, name), setter=partial(set_token_value, name))
    # `Doc.to_json` calls Doc getters first, so this getter stores the tokens' values in time.
    claim_extension(Doc, name, partial(_confidences, name))
    set_component(tagger.vocab, name, tagger)


def offer_confidence(tagger: Any, name: str, table: TokenTable) -> None:
    """Let the extensions `name` find the component `tagger` from the Docs of `table`."""
    vocab = None
    for doc in table.docs:
        if doc.vocab is not vocab:  # With `source=`, this is not the component's vocabulary.
            set_component(vocab := doc.vocab, name, tagger)


def store_confidence(model: Annotator, names: Names, doc: Doc) -> None:
    """Store the probability, by `model`, of each tag of `doc`. `names` are as for `DocLayers`."""
    table = TokenTable([doc])
    batch = DocLayers(["tags", *model.inputs(Tagger.optional)], (), names).read(table)
    tags, batch.sizes = batch.given.pop("tags").rows(), table.sizes()
    set_values(names["confidence"], table, model.confidence_in(batch, tags))


def _confidence(extension: str, token: Token) -> float:
    """Give the probability of the token's tag. The first call computes it for the whole Doc."""
    value: float | None = token_value(extension, token)
    if value is not None or token.is_space:
        return 1.0 if value is None else value
    if not token.tag:
        raise IndicHmmError(f"{token.text!r:.40} has no tag, so no {extension}. Run hmm_tagger.")
    if not (tagger := component_of(token.vocab, extension)):
        raise IndicHmmError(
            f"This Doc has no {extension}, and its vocabulary no tagger to compute it. Load the "
            'Doc onto nlp.vocab, or tag with config={"confidence": True} and, for a DocBin, '
            "store_user_data=True."
        )
    tagger.add_confidence(token.doc)
    return float(token_value(extension, token))


def _confidences(extension: str, doc: Doc) -> list[float]:
    return [_confidence(extension, token) for token in doc]
