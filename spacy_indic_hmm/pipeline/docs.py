"""Helpers for our extension attributes and spans on a Doc, for components and for their users."""

from functools import partial
from typing import Any

from spacy.tokens import Doc, Token

from spacy_indic_hmm.corpus.docs import from_spans, to_spans, value_key
from spacy_indic_hmm.errors import IndicHmmError

__all__ = ["from_spans", "to_spans"]

ROUTER = "router"
"""The key under which a vocabulary stores its pipeline's router."""


def token_value(extension: str, token: Token) -> Any:
    """Give the value stored for `token` under the name `extension`, or None. No getter is run."""
    return token.doc.user_data.get(value_key(extension, token.idx))


def set_token_value(extension: str, token: Token, value: object) -> None:
    """Store `value` for `token` under the name `extension`. No setter is run."""
    token.doc.user_data[value_key(extension, token.idx)] = value


def component_of(vocab: Any, role: str) -> Any:
    """Give the component that `set_component` stored on `vocab` under the key `role`, or None.

    A Doc knows its vocabulary but not its pipeline, so getters find our components this way.
    """
    return vocab.cfg.get((__name__, role))


def set_component(vocab: Any, role: str, component: object) -> None:
    """Store `component` on `vocab` under the key `role`, such as "noun_chunks"."""
    vocab.cfg[__name__, role] = component


def language_of(doc: Doc) -> str:
    """Give the language that the router found for `doc`, or else the language of its pipeline."""
    router = component_of(doc.vocab, ROUTER)
    return str((router and doc.user_data.get(doc_key(router.extension))) or doc.lang_)


def doc_key(extension: str) -> Any:
    """Give the `doc.user_data` key of the Doc extension named `extension`."""
    return "._.", extension, None, None


def claim_extension(owner: Any, name: str, getter: partial[Any] | None = None, **more: Any) -> None:
    """Register the extension `name` on `owner`, which is Token, Span or Doc.

    With a `getter`, the value is computed, and `more` holds further arguments for spaCy's
    `set_extension`. Without one, the default is None. If the extension exists with a method or
    another getter, it is the user's, and an error is raised.
    """
    if not owner.has_extension(name):
        owner.set_extension(name, **({"getter": getter, **more} if getter else {"default": None}))
        return
    _, method, present, _ = owner.get_extension(name)
    if method or getattr(present, "func", present) is not (getter and getter.func):
        raise IndicHmmError(
            f"The extension {owner.__name__}._.{name} is already in use. "
            'Give the component another name for it, with config={"extension": ...}.'
        )
