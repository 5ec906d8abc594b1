import shutil
from dataclasses import replace

import numpy as np
import pytest

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.teacher import teacher as module
from spacy_indic_hmm.teacher.batches import batches
from spacy_indic_hmm.teacher.options import TeacherOptions
from spacy_indic_hmm.teacher.teacher import Teacher

torch = pytest.importorskip("torch")
finetuning = pytest.importorskip("spacy_indic_hmm.teacher.finetuning")
network = pytest.importorskip("spacy_indic_hmm.teacher.network")

LAYERS = ["tags", "langs", "chunks"]


@pytest.fixture
def make(options):
    def made(corpus, layers=LAYERS, **changes):
        given = options | changes
        return Teacher(given["teacher"], corpus, layers, TeacherOptions().updated(given))

    return made


def bare(sentences):
    return [Sentence(sentence.words) for sentence in sentences]


def counted(monkeypatch, owner, name, fails_at=None):
    """Note each call of a function, and perhaps interrupt one."""
    calls, original = [], getattr(owner, name)

    def spy(*args):
        calls.append(args)
        if len(calls) == fails_at:
            raise KeyboardInterrupt
        return original(*args)

    monkeypatch.setattr(owner, name, spy)
    return calls


def test_one_teacher_gives_several_layers_to_new_words(make, gold, unseen):
    assert make(gold).label(bare(unseen)) == unseen


def test_partial_labels_are_learned_together(make, gold, unseen):
    """No adjective has a label of its own but one: two choices for it share only ADJ."""
    choices = [frozenset({"ADJ", "NOUN"}), frozenset({"ADJ", "VERB"})]
    partial = [
        replace(s, tags=[choices[n % 2] if t == "ADJ" else t for t in s.tags], langs=None)
        for n, s in enumerate(gold)
    ]
    only_languages = [replace(sentence, tags=None) for sentence in gold]
    teacher = make([*partial, *only_languages, Sentence(["."], ["ADJ"])], ["tags", "langs"])
    assert teacher.label(bare(unseen)) == [replace(s, chunks=None) for s in unseen]


def test_given_labels_and_choices_are_kept_to(make, gold):
    given = Sentence(["pula", "pula", "pula"], ["ADJ", frozenset({"VERB", "X"}), None])
    assert make(gold).label([given])[0].tags == ["ADJ", "VERB", "NOUN"]


def test_every_word_is_labelled_however_long_or_odd(make, gold):
    odd = ["pula", "\u200b", "bul" * 30 + "o", "[SEP]", "\ud800", "😀", "pulo"]
    long, short = make(gold).label([Sentence(["pula", "pulo"] * 300), Sentence(odd)])
    assert long.tags == ["NOUN", "VERB"] * 300
    assert [short.tags[place] for place in (0, 2, 6)] == ["NOUN", "VERB", "VERB"]


def test_the_cache_saves_the_fine_tuning_and_each_sentence(make, gold, unseen, monkeypatch):
    make(gold).label(unseen[10:])
    steps = counted(monkeypatch, finetuning, "_loss")
    guessed = counted(monkeypatch, network.Network, "guess")
    assert make(gold[::-1]).label(bare(unseen)) == unseen
    assert (steps, [len(sentences) for _, sentences in guessed]) == ([], [10])


def test_another_corpus_option_or_transformer_is_another_teacher(make, gold, transformer, tmp_path):
    copy = shutil.copytree(transformer, tmp_path / "copy")
    folders = [make(gold), make(gold[1:]), make(gold, teacher_layers=1), make(gold, ["tags"])]
    (copy / "config.json").write_text((copy / "config.json").read_text() + " ")
    assert len({teacher.folder for teacher in (*folders, make(gold, teacher=copy))}) == 5


def test_the_cache_holds_no_text(make, gold, teacher_cache):
    make(gold).label([Sentence(["confidential", "pula"])])
    stored = b"".join(path.read_bytes() for path in teacher_cache.rglob("*") if path.is_file())
    assert stored
    assert b"confidential" not in stored


def test_interrupted_fine_tuning_ends_as_an_unbroken_one(make, gold, unseen, monkeypatch):
    words = [sentence.words for sentence in unseen]
    with monkeypatch.context() as patch:
        steps = counted(patch, finetuning, "_loss")
        unbroken = make(gold).guess(words)
    shutil.rmtree(make(gold).folder)
    monkeypatch.setattr(finetuning, "_SECONDS_PER_CHECKPOINT", -1)
    again = counted(monkeypatch, finetuning, "_loss", fails_at=20)
    with pytest.raises(KeyboardInterrupt):
        make(gold).guess(words)
    assert np.array_equal(make(gold).guess(words), unbroken)
    assert len(again) == len(steps) + 1
    assert not (make(gold).folder / "checkpoint.pt").exists()


def test_interrupted_labelling_goes_on_where_it_stopped(make, gold, unseen, monkeypatch):
    monkeypatch.setattr(module, "_WORDS_PER_COMMIT", 50)
    guessed = counted(monkeypatch, network.Network, "guess", fails_at=3)
    with pytest.raises(KeyboardInterrupt):
        make(gold).label(unseen)
    assert make(gold).label(bare(unseen)) == unseen
    del guessed[2]
    assert sum(len(sentences) for _, sentences in guessed) == len(unseen)


def test_the_callers_random_numbers_are_left_alone(make, gold):
    state = torch.get_rng_state()
    make(gold, teacher_passes=1).label(gold[:1])
    assert torch.equal(torch.get_rng_state(), state)


def test_a_damaged_cache_names_its_folder(make, gold, unseen):
    (teacher := make(gold, teacher_passes=1)).label(gold)
    for name in "weights.pt", "guesses.sqlite":
        (teacher.folder / name).write_bytes(b"damaged" * 100)
        with pytest.raises(IndicHmmError, match=f"Delete.*{teacher.folder.name}"):
            make(gold, teacher_passes=1).label(unseen)


def test_a_folder_without_a_transformer_is_explained(make, gold, tmp_path):
    with pytest.raises(IndicHmmError, match=r"cannot be loaded.*xlm-roberta-base"):
        make(gold, teacher=tmp_path).label(gold)


def test_code_that_comes_with_a_transformer_is_not_run(make, gold, transformer, tmp_path):
    copy = shutil.copytree(transformer, tmp_path / "copy")
    (copy / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (copy / "config.json").write_text('{"model_type": "own", "auto_map": {"AutoConfig": "own.C"}}')
    with pytest.raises(IndicHmmError, match="cannot be loaded"):
        make(gold, teacher=copy).label(gold)
    assert not (tmp_path / "ran").exists()


def test_batches_hold_each_item_once_within_the_limit():
    sizes = [3, 9, 1, 40, 9, 2, 2, 7]
    groups = batches(sizes, 20)
    assert sorted(index for group in groups for index in group) == list(range(len(sizes)))
    assert all(len(g) == 1 or len(g) * max(sizes[i] for i in g) <= 20 for g in groups)
