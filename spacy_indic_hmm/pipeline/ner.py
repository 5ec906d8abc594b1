"""The `hmm_ner` component."""

from collections.abc import Iterable
from typing import Any

from spacy.scorer import get_ner_prf
from spacy.training import Example

from spacy_indic_hmm.pipeline.settings import EntityConfig
from spacy_indic_hmm.pipeline.word_lists import ListPipe
from spacy_indic_hmm.tasks import EntityRecognizer


class EntityPipe(ListPipe, EntityConfig):
    """Sets `doc.ents`."""

    task = EntityRecognizer

    def own_scores(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return get_ner_prf(examples)
