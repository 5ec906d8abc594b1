"""Our labels on a Doc's tokens and spans, for components and for their users."""

from functools import partial
from typing import Any

from spacy.tokens import Token

from spacy_indic_hmm.corpus.docs import from_spans, to_spans, value_key
from spacy_indic_hmm.errors import IndicHmmError

__all__ = ["from_spans", "to_spans"]


def token_value(extension: str, token: Token) -> Any:
    return token.doc.user_data.get(value_key(extension, token.idx))


def set_token_value(extension: str, token: Token, value: object) -> None:
    token.doc.user_data[value_key(extension, token.idx)] = value


def component_of(vocab: Any, role: str) -> Any:
    """A Doc does not know its pipeline, only its vocabulary. So that keeps our components."""
    return vocab.cfg.get((__name__, role))


def set_component(vocab: Any, role: str, component: object) -> None:
    vocab.cfg[__name__, role] = component


def claim_extension(owner: Any, name: str, getter: partial[Any] | None = None, **more: Any) -> None:
    """Register an extension on Token, Span or Doc, but never take over one of the user's."""
    if not owner.has_extension(name):
        owner.set_extension(name, **({"getter": getter, **more} if getter else {"default": None}))
        return
    _, method, present, _ = owner.get_extension(name)
    if method or getattr(present, "func", present) is not (getter and getter.func):
        raise IndicHmmError(
            f"The extension {owner.__name__}._.{name} is already in use. "
            'Give the component another name for it, with config={"extension": ...}.'
        )
