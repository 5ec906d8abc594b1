"""Train a transliterator, and score it for its card."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from statistics import fmean

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.evaluation.overlap import LearnedText
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.recipes.cards import credits
from spacy_indic_hmm.recipes.transliteration.gathering import Gathered
from spacy_indic_hmm.recipes.transliteration.recipe import TransliteratorRecipe
from spacy_indic_hmm.spelling.evidence import native_words
from spacy_indic_hmm.spelling.learning import Limits, learn
from spacy_indic_hmm.spelling.letters import plain_native
from spacy_indic_hmm.spelling.respeller import Respeller
from spacy_indic_hmm.tasks import Transliterator
from spacy_indic_hmm.tasks.batch import regroup
from spacy_indic_hmm.text.tokens import tokenize


def build_transliterator(recipe: TransliteratorRecipe, folder: Path, old: Model | None) -> Model:
    """Build the model of `recipe` from the corpora in `folder`, or only score the `old` one.

    A test word is left out if any corpus gave a spelling of it, and so is a test sentence that
    nearly repeats learned text.
    """
    data, scores, sizes = Gathered(recipe, folder), {}, {}
    limits = Limits(**{str(name): most for name, most in recipe.most.items()})
    task = old.need(Transliterator) if old else Transliterator(learn(data.evidence, limits))
    learned = LearnedText(chain.from_iterable(text.sentences for text in data.evidence.texts))
    spelt = {word for word, _ in chain(data.evidence.pairs, data.evidence.chat)}
    for test, examples in data.tests:
        about = f"{test.name}, {'development set' if test.development else 'held out'}"
        if test.use == "pairs":
            spellings = {x: own for x, own in _spellings(examples).items() if x not in spelt}
            about += f", {len(spellings):,} unseen words"
            scores[f"to native, {about}"] = _percent(_native_words(task.respeller, spellings))
            scores[f"to roman, {about}"] = _percent(_roman_words(task.respeller, spellings))
        else:
            texts = [tokenize(" ".join(filter(None, x.get("native_words"))))[0] for x in examples]
            new = [
                x
                for x, repeats in zip(examples, learned.repeats(texts), strict=True)
                if not repeats
            ]
            sizes[test.name] = {"sentences": len(examples), "left out": len(examples) - len(new)}
            if results := list(_running_words(task.respeller, new)):
                scores[f"to native, {about}, {len(results):,} words"] = _percent(results)
    card = credits(recipe) | {"trained_on": data.evidence.size(), "scores": scores, "tests": sizes}
    return Model({task.name: task}, card=card)


def _percent(results: list[bool]) -> float:
    return round(100 * fmean(results or [0]), 2)


def _spellings(pairs: list[Sentence]) -> dict[str, set[str]]:
    spellings = defaultdict(set)
    for native, roman in (pair.words for pair in pairs):
        spellings[plain_native(native)].add(roman)
    return spellings


def _native_words(respeller: Respeller, spellings: dict[str, set[str]]) -> list[bool]:
    """Say for each attested spelling whether it gives its word."""
    return [respeller.natives(x, 1)[0][0] == word for word in spellings for x in spellings[word]]


def _roman_words(respeller: Respeller, spellings: dict[str, set[str]]) -> list[bool]:
    """Say for each word whether it gets an attested spelling."""
    return [respeller.romans(word, 1)[0][0] in spellings[word] for word in spellings]


def _running_words(respeller: Respeller, sentences: list[Sentence]) -> Iterator[bool]:
    """Say for each native word of `sentences` whether it is found, whatever its punctuation."""
    for sentence in sentences:
        tokens = [tokenize(word)[0] for word in sentence.words]
        [found] = respeller.to_native([list(chain(*tokens))], keep_english=False)
        for gold, own in zip(sentence.get("native_words"), regroup(found, tokens), strict=True):
            if words := native_words(gold or ""):
                yield words == native_words(" ".join(own))
