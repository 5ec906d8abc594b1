"""The `hmm_router` component."""

import io
import json
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc

from spacy_indic_hmm.archive import ModelFileError
from spacy_indic_hmm.corpus.docs import Names
from spacy_indic_hmm.detection.detector import LanguageDetector
from spacy_indic_hmm.files import StrPath, atomic_write
from spacy_indic_hmm.model.model import setting_names
from spacy_indic_hmm.pipeline import chunker, langid, tagger
from spacy_indic_hmm.pipeline.batch import DocLayers
from spacy_indic_hmm.pipeline.docs import ROUTER, claim_extension, doc_key, set_component
from spacy_indic_hmm.pipeline.glossary import explain_labels
from spacy_indic_hmm.pipeline.licences import record_licence
from spacy_indic_hmm.pipeline.settings import (
    ChunkerConfig,
    LanguageConfig,
    RouterConfig,
    TaggerConfig,
)
from spacy_indic_hmm.pipeline.span_groups import set_spans
from spacy_indic_hmm.pipeline.table_pipe import TablePipe
from spacy_indic_hmm.pipeline.token_table import TokenTable
from spacy_indic_hmm.pipeline.word_lists import check_config_holds
from spacy_indic_hmm.routing.router import ROUTED_TASKS, Router
from spacy_indic_hmm.routing.shelf import Shelf, licence_of, routes_for
from spacy_indic_hmm.tasks import Batch, Parser
from spacy_indic_hmm.tasks.code_mixing import language_runs
from spacy_indic_hmm.tasks.tags.lexicon_files import LexiconSource, read_lexicon

_WORD_LIST = "lexicon.json"
_OPTIONS = ("confidence", "join_genitives", "decoder", "beam")


class RouterPipe(RouterConfig, TablePipe):
    """Finds each Doc's language, and sets all that the components of that language's model set."""

    most_docs = 128
    """More than for one model, so that each of many languages still gets several Docs at once."""

    def __init__(self, nlp: Language, name: str, **settings: Any) -> None:
        super().__init__(nlp, name, **settings)
        self.vocab = nlp.vocab
        del self.nlp  # A component must pickle, and be freed, without its pipeline.
        self._tasks: Sequence[str] = ROUTED_TASKS if self.tasks is None else self.tasks
        self._router: Router | None = None
        self.register()
        explain_labels()
        wanted = [self.languages] if isinstance(self.languages, str) else self.languages
        record_licence(nlp.meta, name, licence_of(routes_for(wanted, commercial=self.commercial)))

    def register(self) -> None:
        claim_extension(Doc, self.extension)
        set_component(self.vocab, ROUTER, self)
        if "langid" in self._tasks:
            langid.register_languages(LanguageConfig.extension)
        if "tagger" in self._tasks:
            tagger.register_confidence(self, TaggerConfig.extension)
        if "chunker" in self._tasks:
            chunker.register_chunks(self, ChunkerConfig.extension)

    @property
    def names(self) -> Names:
        return {"chunks": self.spans_key, "confidence": TaggerConfig.extension}

    @property
    def router(self) -> Router:
        """It is made on first use, since `from_disk` may yet replace the files of the settings."""
        if self._router is None:
            self.start()
        assert self._router is not None
        return self._router

    def start(
        self,
        detector: LanguageDetector | StrPath | None = None,
        lexicon: LexiconSource | None = None,
    ) -> None:
        """Make the router now, perhaps with a `detector` or `lexicon` that no config could hold."""
        own = Router.load(self.languages, self.commercial, detector or self.detector)
        self._use(own, read_lexicon(source) if (source := lexicon or self.lexicon) else {})

    def _use(self, router: Router, entries: Mapping[str, str]) -> None:
        options = {name: vars(self)[name] for name in _OPTIONS} | {"lexicon": entries or None}
        taken = {k: v for k, v in options.items() if k in setting_names(self._tasks)}
        self._router = router = router.only(self._tasks).with_options(**taken)
        kept = {None: ["entities", *Parser.writes], True: [], False: router.writes}[self.overwrite]
        self._layers = DocLayers(router.inputs(kept), router.writes, self.names)

    def add_lexicon(self, lexicon: LexiconSource) -> None:
        """Follow the word list `lexicon`, a file or a dict, from now on. It is saved too."""
        self._router = self.router.with_options(lexicon=read_lexicon(lexicon))

    def annotate(self, table: TokenTable) -> Batch:
        router = self.router  # Making the router also sets `_layers`.
        batch = self._layers.read(table)
        batch.sizes = table.sizes()
        router.annotate(batch)
        self._layers.write(table, batch)
        key = doc_key(self.extension)
        for doc, (language, _) in zip(table.docs, batch.varieties or (), strict=True):
            doc.user_data[key] = language
        if "langid" in self._tasks:
            set_spans(table, LanguageConfig.spans_key, batch.rows("langs"), language_runs)
        if "tagger" in self._tasks:
            tagger.offer_confidence(self, TaggerConfig.extension, table)
        if "chunker" in self._tasks:
            chunker.offer_noun_chunks(self, table)
        return batch

    def add_confidence(self, doc: Doc) -> None:
        """Store, for each token of `doc`, the probability of the tag that it now has."""
        tagger.store_confidence(self.router, self.names, doc)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save each model, and any word list, in the folder `path`. `exclude` is ignored."""
        for name, content in self._files().items():
            with atomic_write(Path(path) / name) as file:
                file.write(content)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        """Load what `to_disk` saved in the folder `path`. `exclude` is ignored."""
        return self._restored({x.name: x.read_bytes() for x in Path(path).glob("*.*")})

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Give the files of `to_disk` as one zip. `exclude` is ignored."""
        with zipfile.ZipFile(file := io.BytesIO(), "w") as bundle:
            for name, content in self._files().items():
                bundle.writestr(zipfile.ZipInfo(name), content)
        return file.getvalue()

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        """Load `bytes_data`, as `to_bytes` gave it. `exclude` is ignored."""
        try:
            with zipfile.ZipFile(io.BytesIO(bytes_data)) as bundle:
                stored = (x for x in bundle.infolist() if x.compress_type == zipfile.ZIP_STORED)
                return self._restored({x.filename: bundle.read(x) for x in stored})
        except zipfile.BadZipFile as error:
            raise ModelFileError(
                f"The saved models of {self.name} are damaged ({error})."
            ) from None

    def _files(self) -> dict[str, bytes]:
        if isinstance(self.lexicon, dict):
            check_config_holds(self.lexicon)
        entries = json.dumps(self.router.options.get("lexicon", {})).encode()
        return self.router.shelf.to_files() | {_WORD_LIST: entries}

    def _restored(self, files: Mapping[str, bytes]) -> Self:
        shelf = Shelf.from_files(files)
        try:
            entries = dict(json.loads(files[_WORD_LIST]))
        except (KeyError, ValueError, TypeError):
            raise ModelFileError(f"The saved {_WORD_LIST} of {self.name} is damaged.") from None
        router = Router(shelf, shelf.detector.checked(self.languages))
        if self.tasks is None and not router.labels_of(Parser):  # Every tree would be flat.
            self._tasks = [task for task in ROUTED_TASKS if task != Parser.name]
        self._use(router, entries)
        return self
