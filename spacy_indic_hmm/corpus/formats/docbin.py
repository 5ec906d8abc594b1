"""spaCy's .spacy files."""

import zlib
from collections.abc import Iterable, Iterator

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_indic_hmm.corpus.cleaning import Draft
from spacy_indic_hmm.corpus.docs import Names, from_doc, to_doc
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
    vocab = Vocab()
    docs = (to_doc(sentence, vocab) for sentence in sentences)
    attributes = [layer.attribute for layer in LAYERS.values() if layer.attribute]
    yield DocBin(
        [*attributes, "SENT_START", "ENT_IOB", "ENT_TYPE"], store_user_data=True, docs=docs
    ).to_bytes()
