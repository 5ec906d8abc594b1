"""The part-of-speech tagger as an NLTK `TaggerI`."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from nltk_ext.sequence import SequenceTagger
from nltk_ext.wrapper import as_list, batches, unwrapped, unzip_all
from spacy_indic_hmm.corpus import Labels, Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.tasks import training
from spacy_indic_hmm.tasks.tagger import Tagger
from spacy_indic_hmm.tasks.user_files import Lexicon, read_lexicon

Languages = Iterable[str | None]


class HMMTagger(SequenceTagger):
    """A tagger never changes once it is made, and threads may share it."""

    task = "tagger"
    _task: Tagger

    @classmethod
    def load(cls, name: StrPath, *, lexicon: Lexicon | None = None, **decoding: Any) -> Self:
        """Open a bundled model or a file, perhaps with a word list, `decoder` or `beam`."""
        tagger = super().load(name, **decoding)
        return tagger.with_lexicon(lexicon) if lexicon else tagger

    @classmethod
    def train(
        cls,
        tagged_sents: Iterable[Iterable[tuple[str, str | None]]],
        *,
        languages: Iterable[Languages] | None = None,
        **options: Any,
    ) -> Self:
        """Learn from sentences of (word, tag). docs/training.md lists the options."""
        sentences = [Sentence(words, tags) for words, tags in unzip_all(tagged_sents)]
        if languages is not None:
            for sentence, labels in zip(sentences, _one_each(languages, sentences), strict=True):
                sentence.langs = labels
        tasks = ["tagger"] if languages is None else ["langid", "tagger"]
        return cls(training.train(sentences, tasks=tasks, **unwrapped(options)))

    def with_lexicon(self, lexicon: Lexicon) -> Self:
        """A copy that keeps to a word list, such as {"surf excel": "PROPN"}, and saves it."""
        return type(self)(self.model.with_lexicon(read_lexicon(lexicon)))

    @property
    def tagset(self) -> str | None:
        return self._task.tagset

    def tag(
        self, tokens: Iterable[str], tagset: str | None = None, languages: Languages | None = None
    ) -> list[tuple[str, Any]]:
        """`tagset` is "upos", "universal" or another of docs/tagsets.md, else the model's."""
        if tagset is None and languages is None:
            return self._task.pairs([tokens if type(tokens) is list else as_list(tokens)])[0]
        return self.tag_sents([tokens], tagset, None if languages is None else [languages])[0]

    def tag_sents(
        self,
        sentences: Iterable[Iterable[str]],
        tagset: str | None = None,
        languages: Iterable[Languages] | None = None,
    ) -> list[list[tuple[str, Any]]]:
        given = None
        if languages is not None:
            sentences = as_list(sentences, "a list of sentences")
            given = _one_each(languages, sentences)
        tagged: list[list[tuple[str, Any]]] = []
        for batch in batches(sentences):
            own = given and given[len(tagged) : len(tagged) + len(batch)]
            if tagset is None:
                tagged += self._task.pairs(batch, own)
            else:
                tags = self._task.in_tagset(batch, self._task.label(batch, own), tagset)
                tagged += [list(zip(*both, strict=True)) for both in zip(batch, tags, strict=True)]
        return tagged

    def tag_with_confidence(
        self, tokens: Iterable[str], tagset: str | None = None, languages: Languages | None = None
    ) -> list[tuple[str, Any, float]]:
        """(word, tag, probability). The probability is always that of the model's own tag."""
        words = as_list(tokens)
        found = self._task.label([words], [_labels(languages)], confidence=True)
        tags = self._task.in_tagset([words], found, tagset) if tagset else found.tags
        return list(zip(words, tags[0], (found.confidence or [[]])[0], strict=True))

    def nbest(
        self, tokens: Iterable[str], n: int = 5, languages: Languages | None = None
    ) -> list[tuple[list[tuple[str, str]], float]]:
        """The likeliest taggings, each with the logarithm of its probability given the words."""
        words = as_list(tokens)
        found = self._task.nbest(words, n, _labels(languages))
        return [(list(zip(words, tags, strict=True)), score) for tags, score in found]

    def log_probability(self, tokens: Iterable[str], languages: Languages | None = None) -> float:
        """The natural logarithm of the sentence's probability under a generative model."""
        return self._task.log_probability(as_list(tokens), _labels(languages))


def _labels(languages: Iterable[Any] | None) -> Labels | None:
    """Take labels, or the (word, label) pairs that a `LanguageTagger` gives."""
    if languages is None:
        return None
    if isinstance(languages, str):
        raise IndicHmmError(f"Give one language for each word, not the string {languages!r:.40}.")
    return [item[-1] if isinstance(item, tuple) else item for item in languages]


def _one_each(languages: Iterable[Languages], sentences: Sequence[object]) -> list[Labels | None]:
    layer = list(map(_labels, languages))
    if len(layer) != len(sentences):
        raise IndicHmmError(
            f"There are {len(sentences)} sentences, but languages for {len(layer)}."
        )
    return layer
