"""The `hmm_morphologizer` and `hmm_lemmatizer` components."""

from collections.abc import Iterable
from typing import Any

from spacy.scorer import Scorer
from spacy.tokens import Token
from spacy.training import Example

from spacy_indic_hmm.corpus.docs import Names
from spacy_indic_hmm.corpus.lemmas import as_gold
from spacy_indic_hmm.pipeline.component import Component
from spacy_indic_hmm.pipeline.settings import LemmatizerConfig, MorphologizerConfig
from spacy_indic_hmm.tasks import Lemmatizer, Morphologizer


class MorphologizerPipe(Component, MorphologizerConfig):
    """Sets `token.morph`."""

    task = Morphologizer

    def own_scores(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        examples = list(examples)
        whole = Scorer.score_token_attr(examples, "morph", getter=_morph_key, missing_values={0})
        return whole | Scorer.score_token_attr_per_feat(
            examples, "morph", getter=_morph_key, missing_values={0}
        )


class LemmatizerPipe(Component, LemmatizerConfig):
    """Sets `token.lemma_`."""

    task = Lemmatizer

    @property
    def names(self) -> Names:
        return {"langs": self.lang_extension}

    def own_scores(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """As in `indic-hmm evaluate`, a verb's stem and its infinitive count as the same lemma."""
        examples = list(examples)
        gold = {
            (id(example.predicted), place): lemma
            for example in examples
            for place, lemma in enumerate(example.get_aligned("LEMMA", as_string=True))
        }

        def lemma(token: Token, _: str) -> str | None:
            return as_gold(gold.get((id(token.doc), token.i)), token.lemma_)

        return Scorer.score_token_attr(examples, "lemma", getter=lemma)


def _morph_key(token: Any, _: str) -> Any:
    return token.morph.key
