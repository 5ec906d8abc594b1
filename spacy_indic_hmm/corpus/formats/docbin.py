"""spaCy's .spacy files."""

import zlib
from collections.abc import Iterable, Iterator
from typing import Any

import srsly
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_indic_hmm.corpus.cleaning import Draft
from spacy_indic_hmm.corpus.docs import SAVED_SPAN, Names, from_doc, to_doc
from spacy_indic_hmm.corpus.layers import LAYERS
from spacy_indic_hmm.corpus.problems import MAX_DOCBIN_BYTES, CorpusError
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.source import Source

_BLOCK = 1 << 20


def _packed_bytes(source: Source) -> bytes:
    """Give the file's compressed bytes, after checking their unpacked size: spaCy sets no limit."""
    blocks = []
    unpacker = zlib.decompressobj()
    size = 0
    for block in source.blocks():
        blocks.append(block)
        while block and not unpacker.eof:
            size += len(unpacker.decompress(block, _BLOCK))
            block = unpacker.unconsumed_tail
            if size > MAX_DOCBIN_BYTES:
                cause = f"the DocBin is over the limit of {MAX_DOCBIN_BYTES:,} bytes, unpacked."
                raise CorpusError(f"{source.name}: {cause} Split it into several files.")
        if unpacker.eof:
            break
    return b"".join(blocks)


def read_docbin(source: Source, names: Names | None = None) -> Iterator[Draft]:
    """Yield each sentence of each Doc in `source`, with the Doc's number in place of a line.

    `names` are the extensions and span keys that the user chose for any layers.
    """
    try:
        docs = DocBin().from_bytes(_packed_bytes(source)).get_docs(Vocab())
        for number, doc in enumerate(docs, 1):
            for sentence in from_doc(doc, names):
                yield sentence, [number] * len(sentence.words)
    except (CorpusError, OSError):
        raise
    except Exception as error:  # spaCy checks nothing, so damage can surface as any error.
        cause = f"this is not a DocBin, or it is damaged ({type(error).__name__})."
        raise CorpusError(f"{source.name}: {cause}") from error


def write_docbin(sentences: Iterable[Sentence]) -> Iterator[bytes]:
    """Yield the bytes of a DocBin with a Doc for each of `sentences`.

    The format cannot be streamed, so the whole corpus is held in memory.
    """
    attributes = [layer.attribute for layer in LAYERS.values() if layer.attribute]
    docs = _QuickDocBin(attributes, vocab := Vocab())
    for sentence in sentences:
        docs.add(to_doc(sentence, vocab))
    yield docs.to_bytes()


class _QuickDocBin(DocBin):
    """A DocBin of the token `attributes`, sentence starts, entities and spans of Docs on `vocab`.

    spaCy's own `add` makes three msgpack packers for each Doc, and making one scans the installed
    entry points. That takes twenty times as long as tagging the Doc.
    """

    def __init__(self, attributes: list[str], vocab: Vocab) -> None:
        super().__init__([*attributes, "SENT_START", "ENT_IOB", "ENT_TYPE"], store_user_data=True)
        self._vocab, self._pack = vocab, srsly.msgpack.Packer(use_bin_type=True).pack

    def add(self, doc: Any) -> None:
        cells = doc.to_array([*self.attrs, "SPACY"])
        self.tokens.append(cells[:, :-1])
        self.spaces.append(cells[:, -1:].astype(bool))
        self.flags.append({"has_unknown_spaces": doc.has_unknown_spaces})
        self.cats.append(doc.cats)
        self.user_data.append(self._pack(doc.user_data))
        groups = {self._packed(group): [key] for key, group in doc.spans.items()}
        self.span_groups.append(self._pack(groups) if groups else doc.spans.to_bytes())

    def _packed(self, group: Any) -> bytes:
        """Do `SpanGroup.to_bytes`."""
        spans = [
            SAVED_SPAN.pack(x.id, x.kb_id, x.label, x.start, x.end, x.start_char, x.end_char)
            for x in group
        ]
        return bytes(self._pack({"name": group.name, "attrs": group.attrs, "spans": spans}))

    def to_bytes(self) -> bytes:
        self.strings = set(self._vocab.strings)
        return super().to_bytes()
