"""The licences of a pipeline's models, in `nlp.meta["license"]`."""

from typing import Any

_BY_COMPONENT = "hmm_licences"
"""The key of `nlp.meta` that lists each component's licence, to tell those from the user's text."""
_BETWEEN = " AND "


def record_licence(meta: dict[str, Any], component: str, licence: object) -> None:
    """Record in a pipeline's `meta` the `licence` of the model in the component named `component`.

    This replaces the component's earlier licence, or removes it if `licence` is empty. Any licence
    text that the user set is kept.
    """
    old = meta.get(_BY_COMPONENT, {})
    new = {name: text for name, text in old.items() if name != component}
    new |= {component: str(licence)} if licence else {}
    if new != old:
        ours = {part for text in old.values() for part in text.split(_BETWEEN)}
        users = [x for x in str(meta.get("license") or "").split(_BETWEEN) if x and x not in ours]
        meta["license"] = _BETWEEN.join(dict.fromkeys([*users, *new.values()]))
        meta[_BY_COMPONENT] = new
