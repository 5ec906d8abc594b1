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
from spacy_indic_hmm.pipeline.docs import (
    ROUTER,
    claim_extension,
    component_of,
    language_of,
    set_token_value,
    token_value,
)
from spacy_indic_hmm.pipeline.settings import TransliteratorConfig
from spacy_indic_hmm.pipeline.token_table import TokenTable
from spacy_indic_hmm.pipeline.token_values import set_values
from spacy_indic_hmm.pipeline.word_lists import ListPipe
from spacy_indic_hmm.tasks import Batch, Transliterator
from spacy_indic_hmm.tasks.tags.lexicon_files import LexiconSource


class TransliteratorPipe(ListPipe, TransliteratorConfig):
    """Gives each token its spelling in the native script, and its spelling in roman letters."""

    task = Transliterator

    def __init__(self, nlp: Language, name: str, **settings: Any) -> None:
        self._of_pipeline = _for_pipeline(nlp)
        self._is_routed = bool(component_of(nlp.vocab, ROUTER))
        self._by_language: dict[str, Model] = {}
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
        follows_router = self._is_routed and not self._has_model()
        batch = self._annotate_by_language(table) if follows_router else super().annotate(table)
        if sum(map(len, table.docs)) > sum(map(len, batch.words)):
            for doc in table.docs:
                for place in np.flatnonzero(doc.to_array(IS_SPACE)).tolist():
                    for extension in self.names.values():
                        set_token_value(extension, doc[place], doc[place].text)
        return batch

    def _annotate_by_language(self, table: TokenTable) -> Batch:
        """Use the transliterator of each Doc's language. Without one, words stay as they are."""
        for doc in table.docs:
            own, name = TokenTable([doc]), bundled.transliterator_for(language_of(doc))
            batch = Batch(own.sentences)
            if name:
                if name not in self._by_language:
                    self._by_language[name] = self.configured(transliteration.load(name))
                self._by_language[name].annotate(batch)
            for layer, extension in self.names.items():
                set_values(extension, own, batch.rows(layer) if name else batch.words)
        return Batch(table.sentences)

    def own_scores(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        def native(token: Token, _: str) -> Any:
            return token_value(self.extension, token)

        return Scorer.score_token_attr(examples, "native", getter=native)

    def _pretrained(self) -> str | None:
        default = None if self._is_routed else self._of_pipeline or super()._pretrained()
        return self.pretrained or self.base or default


def _for_pipeline(nlp: Language) -> str | None:
    """A code-mixed pipeline's language is xx, so the cards of its components are asked."""
    own = (one for _, one in nlp.components if isinstance(one, Component) and nlp.lang == "xx")
    names = (one.card.get(key) for one in own for key in ("language", "name", "base"))
    found = map(bundled.transliterator_for, names)
    return next(filter(None, found), None)
