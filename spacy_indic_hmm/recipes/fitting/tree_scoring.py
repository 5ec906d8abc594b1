"""The measures of dependency trees that look only at noun phrases."""

from collections.abc import Sequence

from spacy_indic_hmm.corpus import Sentence, layer_of
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.recipes.definition.measures import ARGUMENTS, NEXT_VERB
from spacy_indic_hmm.tasks.parsing.grammar import main_relation

_ARGUMENTS = ("nsubj", "obj")
_NOUN_PHRASES = (*_ARGUMENTS, "iobj", "obl", "nmod")


def share_right(name: str, gold: Sequence[Sentence], predicted: Sequence[Sentence]) -> float:
    """Score the `predicted` trees against the `gold`, by the measure `name`.

    A noun phrase needs the right head. A subject or object needs the right relation too.
    """
    counted, rights = _ARGUMENTS if name == ARGUMENTS else _NOUN_PHRASES, []
    for wanted, found in zip(gold, predicted, strict=True):
        heads = _next_verbs(found) if name == NEXT_VERB else found.heads or []
        rows = zip(_relations(wanted), _relations(found), wanted.heads or (), heads, strict=False)
        rights += [
            head == own_head and (relation == own or name != ARGUMENTS)
            for relation, own, head, own_head in rows
            if relation in counted
        ]
    if not rights:
        raise IndicHmmError(f"A test has no gold labels for the measure {name!r}.")
    return sum(rights) / len(rights)


def _relations(sentence: Sentence) -> list[str]:
    return [main_relation(name or "") for name in layer_of([sentence], "deprels")[0]]


def _next_verbs(sentence: Sentence) -> list[int | None]:
    """Give each word the next verb as its head or, if none follows, the last verb or word."""
    upos = sentence.upos or []
    verbs = [number for number, tag in enumerate(upos, 1) if tag == "VERB"]
    words = [number for number, tag in enumerate(upos, 1) if tag != "PUNCT"]
    last = max(verbs or words, default=None)
    return [next((x for x in verbs if x > word), last) for word in range(1, len(upos) + 1)]
