"""Project dependency trees from any spaCy parser onto a translation (experimental)."""

from collections.abc import Iterable
from typing import Any

from spacy.tokens import Doc, Span

from spacy_indic_hmm.corpus import LAYERS, Sentence
from spacy_indic_hmm.corpus.docs import OneDocReader, to_doc
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.syntax.projection.dependencies import project_dependencies
from spacy_indic_hmm.syntax.tagging import tagged


def parsed_sentence(text: Doc | Span) -> Sentence:
    """Give `text` as one Sentence. Whitespace tokens are kept, so token indices stay the same."""
    doc = text.as_doc() if isinstance(text, Span) else text
    return Sentence(
        [token.text for token in doc],
        tags=[token.tag_ or None for token in doc] if doc.has_annotation("TAG") else None,
        upos=[token.pos_ or None for token in doc] if doc.has_annotation("POS") else None,
        heads=LAYERS["heads"].read_from(OneDocReader(doc, {})),
        deprels=[token.dep_ or None for token in doc] if doc.has_annotation("DEP") else None,
    )


def project_doc(
    english: Doc | Span,
    hindi: Doc | Span,
    links: Iterable[tuple[int, int]],
    *,
    tagger: StrPath = "hi",
    rules: bool = True,
) -> tuple[Doc, float]:
    """Project the parse of `english` onto a copy of its translation `hindi`, as a single tree.

    `links` are the word alignments, as pairs of English and Hindi token indices. `tagger` is the
    bundled model or the file that supplies any UPOS tags that `hindi` lacks. With `rules`,
    head-final rules also vote for arcs. The result is the copy and a trust score: the share of its
    content words whose final head is the projected one.
    """
    [target] = tagged([parsed_sentence(hindi)], tagger, "upos")
    tree, trust = project_dependencies(parsed_sentence(english), target, set(links), rules=rules)
    doc = hindi.as_doc() if isinstance(hindi, Span) else hindi.copy()
    # Setting heads one by one could briefly form a cycle with the Doc's old heads.
    arcs: Any = to_doc(tree, doc.vocab).to_array(["HEAD", "DEP"])
    return doc.from_array(["HEAD", "DEP"], arcs), trust
