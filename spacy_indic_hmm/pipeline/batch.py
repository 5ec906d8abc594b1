"""Read Docs into the batch that tasks take, and write the batch's labels back to the Docs."""

from collections.abc import Sequence

from spacy_indic_hmm.corpus import LAYERS
from spacy_indic_hmm.corpus.docs import Names, name_in_doc
from spacy_indic_hmm.pipeline.table_places import TableReader, TableWriter
from spacy_indic_hmm.pipeline.token_table import TokenTable
from spacy_indic_hmm.pipeline.token_values import set_values
from spacy_indic_hmm.tasks import Batch


class DocLayers:
    """Reads the layers `given` from Docs, and writes the layers `written` to them.

    For a layer in both lists, the values that the Docs already have are kept. `names` are the
    extensions and span keys that the user chose for any layers.
    """

    def __init__(self, given: Sequence[str], written: Sequence[str], names: Names) -> None:
        kept = frozenset(given).intersection(written)
        reader, writer = TableReader(names, kept), TableWriter(names, kept)
        self._reads = [(name, LAYERS[name].read_from(reader)) for name in given]
        self._outdated = [name_in_doc(x, names) for x in LAYERS.values() if x.describes in written]
        for name in written:
            LAYERS[name].write_to(writer)
        self._writes = writer.steps

    def read(self, table: TokenTable) -> Batch:
        """Make a batch of the Docs in `table`."""
        given = {}
        for layer, read in self._reads:
            given[layer] = read(table)
        return Batch(table.sentences, given)

    def write(self, table: TokenTable, batch: Batch) -> None:
        """Store the labels of `batch` in the Docs of `table`."""
        for extension in self._outdated:
            set_values(extension, table, None)
        for write in self._writes:
            write(table, batch)
