"""The layers of annotation that a sentence can have, such as its tags, chunks or lemmas.

A layer's class says how that kind of layer behaves, and `LAYERS` lists the layers. Readers,
writers, spaCy components and scoring loop over `LAYERS`, and leave the rest to each layer.
"""

from spacy_indic_hmm.corpus.layers.layer import LanguageLayer, Layer
from spacy_indic_hmm.corpus.layers.spans import EntityLayer, SpanLayer
from spacy_indic_hmm.corpus.layers.strings import FeatureLayer, LemmaLayer, StringLayer
from spacy_indic_hmm.corpus.layers.trees import HeadLayer, RelationLayer
from spacy_indic_hmm.corpus.layers.values import ProbabilityLayer, SpacingLayer

LAYERS: dict[str, Layer] = {}
"""By name."""


def register_layer(layer: Layer) -> Layer:
    """Add `layer` to `LAYERS`, so that sentences, files and tasks can have it, and return it."""
    LAYERS[layer.name] = layer
    return layer


for _layer in (
    Layer("tags", "tag", "tags", "XPOS", "TAG", substitutes=("upos",)),
    Layer("upos", "upos", "UPOS", "UPOS", "POS", substitutes=("tags",)),
    LanguageLayer("langs", "lang", "languages", "Lang", "_.lang"),
    SpanLayer("chunks", "chunk", "chunks", "ChunkId", "chunks"),
    HeadLayer("heads", "head", "heads", "HEAD", "HEAD"),
    RelationLayer("deprels", "deprel", "relations", "DEPREL", "DEP"),
    ProbabilityLayer(
        "confidence", "confidence", "confidence", "Confidence", "_.tag_confidence", describes="tags"
    ),
    SpacingLayer("spaces", "space", "spacing", "SpaceAfter", "SPACY"),
    LemmaLayer("lemmas", "lemma", "lemmas", "LEMMA", "LEMMA"),
    FeatureLayer("feats", "feats", "features", "FEATS", "MORPH"),
    EntityLayer("entities", "entity", "entities", "NE", "ents"),
    StringLayer("native_words", "native_word", "native spellings", "NativeWord", "_.native"),
    StringLayer("roman_words", "roman_word", "roman spellings", "RomanWord", "_.roman"),
):
    register_layer(_layer)


def by_role() -> dict[str, Layer]:
    """Give the layers by column heading, in column order.

    The language comes first, as in ICON files, and the tree last.
    """
    places = {"langs": -1, "heads": 1, "deprels": 1}
    return {x.role: x for x in sorted(LAYERS.values(), key=lambda x: places.get(x.name, 0))}
