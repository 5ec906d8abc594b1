"""The entry points of our components. spaCy imports this for every pipeline, so it stays light."""

import importlib
import inspect
from collections.abc import Callable
from typing import Any

from spacy.language import Language

from spacy_indic_hmm.estimators.options import NAMES

# None leaves an option to the model, or to its usual value.
_SHARED = dict.fromkeys(["pretrained", "base", *NAMES])
_CHUNK_SCHEME = ("chunk_encoding", "labelled", "label_on", "observation", "pos_in_states")

SETTINGS: dict[str, dict[str, Any]] = {
    "hmm_langid": {
        **_SHARED,
        "unlabelled": None,
        "overwrite": True,
        "extension": "lang",
        "spans_key": "languages",
    },
    "hmm_tagger": {
        **_SHARED,
        **dict.fromkeys(["unlabelled", "lexicon", "layer"]),
        "overwrite": True,
        "confidence": False,
        "extension": "tag_confidence",
        "lang_extension": "lang",
    },
    "hmm_chunker": {
        **_SHARED,
        **dict.fromkeys([*_CHUNK_SCHEME, "tag_errors"]),
        "join_genitives": False,
        "extension": "chunk_head",
        "spans_key": "chunks",
    },
}


def _register(task: str, component: str, **meta: Any) -> Callable[..., Any]:
    settings = SETTINGS[f"hmm_{task}"]

    def make(nlp: Language, name: str, **given: Any) -> Any:
        module = importlib.import_module(f"{__package__}.{task}")
        return getattr(module, component)(nlp.vocab, name, nlp.lang, given)

    # spaCy checks a config against the factory's signature, and so refuses a misspelt option.
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    types = {key: Any if value is None else type(value) for key, value in settings.items()}
    make.__annotations__ = {"nlp": Language, "name": str, **types}
    make.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            inspect.Parameter(key, kind, annotation=hint)
            for key, hint in make.__annotations__.items()
        ]
    )
    Language.factory(f"hmm_{task}", default_config=settings, func=make, **meta)
    return make


make_langid = _register(
    "langid",
    "LanguagePipe",
    assigns=["token._.lang", "doc.spans"],
    default_score_weights={"lang_acc": 1.0},
)
make_tagger = _register(
    "tagger",
    "TaggerPipe",
    assigns=["token.tag", "token.pos"],
    default_score_weights={"tag_acc": 1.0, "pos_acc": 0.0},
)
make_chunker = _register(
    "chunker",
    "ChunkerPipe",
    assigns=["doc.spans"],
    requires=["token.tag"],
    default_score_weights={"spans_chunks_f": 1.0, "spans_chunks_p": 0.0, "spans_chunks_r": 0.0},
)
