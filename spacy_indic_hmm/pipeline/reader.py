"""spacy_indic_hmm.Corpus.v1: any corpus that we read, as examples for `spacy train`."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Token
from spacy.training import Example

from spacy_indic_hmm.corpus import Sentence, read
from spacy_indic_hmm.corpus.docs import to_doc
from spacy_indic_hmm.corpus.formats.docbin import read_docbin
from spacy_indic_hmm.errors import IndicHmmError


def create_reader(
    path: Path | list[Path] | None,
    format: str | None = None,
    columns: str | list[str] | None = None,
    encoding: str | None = None,
    strict: bool = False,
    sentence_end: str | None = None,
    spans_key: str = "chunks",
    extension: str = "lang",
    gold_preproc: bool = True,
    max_length: int = 0,
    limit: int = 0,
    augmenter: Callable[[Language, Example], Iterable[Example]] | None = None,
    labels: str | list[str] | dict[str, str] | None = None,
) -> Callable[[Language], Iterator[Example]]:
    """Make a reader that gives one Example for each sentence of the corpus at `path`.

    `format`, `columns`, `encoding`, `strict`, `sentence_end` and `labels` say how to read the
    files, as in `corpus.read`. In each reference Doc, chunks go in `doc.spans` under `spans_key`,
    and word languages in the token extension named `extension`.

    `gold_preproc`, `max_length`, `limit` and `augmenter` are as in spacy.Corpus.v1, so that either
    reader can replace the other. With `gold_preproc` the pipeline labels the corpus's own tokens.
    Without it, the pipeline tokenizes the text itself.
    """

    def examples(nlp: Language) -> Iterator[Example]:
        if not path:
            raise IndicHmmError("No corpus was named. Pass --paths.train and --paths.dev.")
        if not Token.has_extension(extension):
            Token.set_extension(extension, default=None)
        names = {"chunks": spans_key, "langs": extension}
        sentences = read(
            path,
            format=format,
            columns=columns,
            encoding=encoding,
            strict=strict,
            sentence_end=sentence_end,
            labels=labels,
            readers={"docbin": partial(read_docbin, names=names)},
        )
        short = (one for one in sentences if not 0 < max_length < len(one.words))
        for sentence in islice(short, limit if limit > 0 else None):
            bare = Sentence(sentence.words, spaces=sentence.spaces)
            predicted = to_doc(bare, nlp.vocab) if gold_preproc else nlp.make_doc(bare.text())
            reference = to_doc(sentence, nlp.vocab, names)
            example = Example(predicted, reference)
            yield from augmenter(nlp, example) if augmenter else [example]

    return examples
