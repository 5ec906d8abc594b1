"""The `hmm_transliterator` component."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from spacy.attrs import IS_SPACE
from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Token
from spacy.training import Example

from spacy_indic_hmm.corpus.docs import Names
from spacy_indic_hmm.model import Model, bundled, transliteration
from spacy_indic_hmm.pipeline.component import Component
from spacy_indic_hmm.pipeline.docs import claim_extension, set_token_value, token_value
from spacy_indic_hmm.pipeline.settings import TransliteratorConfig
from spacy_indic_hmm.pipeline.token_table import TokenTable
from spacy_indic_hmm.pipeline.word_lists import ListPipe
from spacy_indic_hmm.tasks import Batch, Transliterator
from spacy_indic_hmm.tasks.tags.lexicon_files import LexiconSource


class TransliteratorPipe(ListPipe, TransliteratorConfig):
    """Gives each token its spelling in the native script, and its spelling in roman letters."""

    task = Transliterator

    def __init__(self, nlp: Language, name: str, **settings: Any) -> None:
        self._of_pipeline = _for_pipeline(nlp)
        for key in ("pretrained", "base"):
            settings[key] = bundled.transliterator_for(settings.get(key)) or settings.get(key)
        super().__init__(nlp, name, **settings)

    def register(self) -> None:
        for extension in self.names.values():
            claim_extension(Token, extension)

    @property
    def names(self) -> Names:
        return {"native_words": self.extension, "roman_words": self.roman_extension}

    def with_lexicon(self, model: Model, lexicon: LexiconSource) -> Model:
        return transliteration.choosing(model, lexicon)

    def configured(self, model: Model) -> Model:
        model = super().configured(model)
        return transliteration.choosing(model, None, keep_english=self.keep_english)

    def annotate(self, table: TokenTable) -> Batch:
        """Whitespace tokens get their own text, so that the spellings can be joined into a text."""
        batch = super().annotate(table)
        if sum(map(len, table.docs)) > sum(map(len, batch.words)):
            for doc in table.docs:
                for place in np.flatnonzero(doc.to_array(IS_SPACE)).tolist():
                    for extension in self.names.values():
                        set_token_value(extension, doc[place], doc[place].text)
        return batch

    def own_scores(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        def native(token: Token, _: str) -> Any:
            return token_value(self.extension, token)

        return Scorer.score_token_attr(examples, "native", getter=native)

    def _pretrained(self) -> str | None:
        return self.pretrained or self.base or self._of_pipeline or super()._pretrained()


def _for_pipeline(nlp: Language) -> str | None:
    """A code-mixed pipeline's language is xx, so the cards of its components are asked."""
    own = (one for _, one in nlp.components if isinstance(one, Component) and nlp.lang == "xx")
    names = (one.card.get(key) for one in own for key in ("language", "name", "base"))
    found = map(bundled.transliterator_for, names)
    return next(filter(None, found), None)
