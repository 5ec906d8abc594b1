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
        self._names, self._kept = names, frozenset(given).intersection(written)
        self._given = [LAYERS[name] for name in given]
        self._written = [LAYERS[name] for name in written]
        self._outdated = [name_in_doc(x, names) for x in LAYERS.values() if x.describes in written]

    def read(self, table: TokenTable) -> Batch:
        """Make a batch of the Docs in `table`."""
        given, reader = {}, TableReader(table, self._names, self._kept)
        for layer in self._given:
            given[layer.name] = layer.read_from(reader)
        return Batch(table.sentences, given)

    def write(self, table: TokenTable, batch: Batch) -> None:
        """Store the labels of `batch` in the Docs of `table`."""
        for name in self._outdated:
            set_values(table, name, None)
        writer = TableWriter(table, batch, self._names, self._kept)
        for layer in self._written:
            layer.write_to(writer)
