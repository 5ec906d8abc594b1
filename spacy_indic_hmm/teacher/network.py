"""A pretrained encoder with a classifier for each layer of labels."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import chain
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from torch.nn.utils.rnn import pad_sequence

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.teacher.batches import Window, batches, windows
from spacy_indic_hmm.teacher.cache import GUESS
from spacy_indic_hmm.teacher.options import TeacherOptions
from spacy_indic_hmm.teacher.targets import places, word_numbers

_LONGEST_WINDOW = 256
_LONGEST_WORD = 8
"""The most pieces that a word keeps. A longer word, such as a URL, loses its middle."""
_PIECES_PER_BATCH = 2_000


class Network(torch.nn.Module):
    """Classifies each word by the vectors of its first and last piece.

    `transformer` is a name on Hugging Face or a folder, and `options` say which revision and how
    many of its layers to load. `n_labels` has the number of labels for each classifier. A 0 stands
    for a tree's heads, and the classifiers after it also see each word's head.
    """

    def __init__(self, transformer: str, options: TeacherOptions, n_labels: Sequence[int]) -> None:
        super().__init__()
        self._tokenizer, self.encoder = _pretrained(
            transformer, options.teacher_revision, options.teacher_layers
        )
        # The embeddings are most of the weights. Freezing them keeps the pieces that the corpus
        # lacks consistent with the pieces that it has.
        self.encoder.get_input_embeddings().requires_grad_(False)
        width = 2 * self.encoder.config.hidden_size
        self.classifiers = torch.nn.ModuleList()
        for size in n_labels:
            self.classifiers.append(torch.nn.Linear(width, size) if size else HeadScorer(width))
            width += 0 if size else HeadScorer.WIDTH
        self.device = torch.accelerator.current_accelerator(True) or torch.device("cpu")
        self.precision = torch.bfloat16 if _has_bfloat16(self.device) else torch.float32
        self.to(self.device)
        self._pieces = cache(self._split)

    def tuned(self) -> dict[str, torch.nn.Parameter]:
        """The weights that fine-tuning changes."""
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def windows(self, sentences: Sequence[Sequence[str]]) -> list[Window]:
        """Split `sentences`, each a list of words, into windows that the encoder can take."""
        # RoBERTa counts positions from 2, and two more go to the special tokens around a window.
        positions = getattr(self.encoder.config, "max_position_embeddings", _LONGEST_WINDOW) - 4
        return list(windows(sentences, self._pieces, min(positions, _LONGEST_WINDOW)))

    def forward(self, batch: Sequence[Window]) -> list[torch.Tensor]:
        """For each layer of labels, give log probabilities with a row for each word of `batch`."""
        marks = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        opening, closing = ([] if mark is None else [mark] for mark in marks)
        rows = [torch.tensor([*opening, *chain(*w.words), *closing]) for w in batch]
        pieces = pad_sequence(rows, True, self._tokenizer.pad_token_id or 0)
        mask = pad_sequence(list(map(torch.ones_like, rows)), True)
        vectors = self.encoder(pieces.to(self.device), attention_mask=mask.to(self.device))[0]
        ends = torch.from_numpy(_ends(batch, pieces.shape[1]) + len(opening)).to(self.device)
        words = vectors.flatten(0, 1)[ends].flatten(1)
        found = []
        for classifier in self.classifiers:
            if isinstance(classifier, HeadScorer):
                scores, words = classifier(words, [len(window.words) for window in batch])
            else:
                scores = classifier(words)
            found.append(scores.float().log_softmax(1))
        return found

    @torch.inference_mode()
    def guess(self, sentences: Sequence[Sequence[str]]) -> NDArray[Any]:
        """Give a `GUESS` for each word of `sentences` (rows) and each layer of labels (columns)."""
        self.eval().to(self.precision)
        found = np.zeros((sum(map(len, sentences)), len(self.classifiers)), GUESS)
        every = self.windows(sentences)
        for group in batches([window.size for window in every], _PIECES_PER_BATCH):
            batch = [every[place] for place in group]
            words = word_numbers(batch)
            for layer, scores in enumerate(self(batch)):
                best = scores.topk(min(GUESS["labels"].shape[0], scores.shape[1]))
                kept = np.s_[words, layer, : best.values.shape[1]]
                origin = places(batch)[:, None] * isinstance(self.classifiers[layer], HeadScorer)
                found["labels"][kept] = best.indices.cpu().numpy() - origin
                found["chances"][kept] = best.values.exp().cpu().numpy()
        return found

    def _split(self, word: str) -> list[int]:
        text = [word.encode(errors="replace").decode()]
        found = self._tokenizer(text, is_split_into_words=True, add_special_tokens=False)
        pieces: list[int] = found["input_ids"] or [self._tokenizer.unk_token_id or 0]
        del pieces[_LONGEST_WORD // 2 : -_LONGEST_WORD // 2]
        return pieces


class HeadScorer(torch.nn.Module):
    """Scores each pair of words as dependent and head: Dozat and Manning's biaffine attention."""

    WIDTH = 256
    _FARTHEST = 16

    def __init__(self, width: int) -> None:
        super().__init__()
        self.roles = torch.nn.Linear(width, 3 * self.WIDTH)
        self.pairing = torch.nn.Linear(self.WIDTH, self.WIDTH)
        self.by_distance = torch.nn.Parameter(torch.zeros(2 * self._FARTHEST + 1))

    def forward(self, words: torch.Tensor, sizes: list[int]) -> tuple[torch.Tensor, torch.Tensor]:
        """Give each word's scores for the places in its window, and `words` with their heads.

        `words` has a vector for each word, and `sizes` has the number of words in each window.
        """
        roles = pad_sequence(
            list(torch.split(torch.nn.functional.gelu(self.roles(words)), sizes)), True
        )
        dependents, heads, shown = roles.chunk(3, dim=2)
        columns = torch.arange(max(sizes), device=words.device)
        inside = columns < torch.tensor(sizes, device=words.device)[:, None]
        distances = (columns - columns[:, None]).clamp(-self._FARTHEST, self._FARTHEST)
        scores = (self.pairing(dependents) @ heads.mT).float() / self.WIDTH**0.5
        # The factor lets these few weights learn faster than the rest.
        scores = scores + 10 * self.by_distance[distances + self._FARTHEST]
        scores = scores.masked_fill(~inside[:, None], -1e4)
        of_heads = scores.detach().softmax(2).to(shown.dtype) @ shown
        return scores[inside], torch.cat([words, of_heads[inside].to(words.dtype)], 1)


def _ends(batch: Sequence[Window], width: int) -> NDArray[np.intp]:
    """Each word's first and last piece, as places in the flattened batch."""
    ends = []
    for row, window in enumerate(batch):
        sizes = np.array(list(map(len, window.words)))
        last = row * width + sizes.cumsum() - 1
        ends.append(np.column_stack([last - sizes + 1, last]))
    return np.concatenate(ends)


def _pretrained(name: str, revision: str | None, depth: int) -> tuple[Any, Any]:
    """Give the tokenizer and the first `depth` layers. No code that comes with a model is run."""
    safely: dict[str, Any] = {"trust_remote_code": False, "revision": revision}
    with _quiet():
        with _refusing(name, "cannot be loaded"):
            config = transformers.AutoConfig.from_pretrained(name, **safely)
        with _refusing(name, f"has an architecture ({config.model_type}) that we do not support"):
            _check_architecture(config)
            config.num_hidden_layers = min(depth, config.num_hidden_layers)
        with _refusing(name, "has no usable tokenizer"):
            tokenizer = transformers.AutoTokenizer.from_pretrained(
                name, add_prefix_space=True, split_special_tokens=True, **safely
            )
            _check_tokenizer(tokenizer, config)
        with _refusing(name, "has weights that are missing, damaged or not those of its config"):
            # Sentences are short, and on a CPU the fused attention is slower to train.
            encoder, report = transformers.AutoModel.from_pretrained(
                name,
                config=config,
                dtype=torch.float32,
                attn_implementation="eager",
                ignore_mismatched_sizes=True,
                output_loading_info=True,
                **safely,
            )
            _check_weights(encoder, report)
    return tokenizer, encoder


@contextmanager
def _refusing(name: str, cause: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each format of weights and of tokenizers has errors of its own.
        detail = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise IndicHmmError(
            f"The teacher {name} {cause}. Name an encoder on Hugging Face, such as "
            "FacebookAI/xlm-roberta-base, or a folder that holds one with its tokenizer. "
            f"{detail:.300}"
        ) from error


def _check_architecture(config: Any) -> None:
    if config.is_encoder_decoder:
        raise ValueError("It is an encoder-decoder model.")
    if not all(hasattr(config, x) for x in ("vocab_size", "hidden_size", "num_hidden_layers")):
        raise ValueError("It is no stack of layers over word pieces.")


def _check_tokenizer(tokenizer: Any, config: Any) -> None:
    """Check the vocabulary's size: without its files, transformers makes an empty tokenizer."""
    if len(tokenizer) > config.vocab_size or 2 * len(tokenizer) < config.vocab_size:
        raise ValueError(
            f"The tokenizer has {len(tokenizer):,} pieces, and the model {config.vocab_size:,}."
        )


def _check_weights(encoder: Any, report: dict[str, Any]) -> None:
    """transformers fills in random weights for any that it cannot use. We never use the pooler."""
    mismatched = (key for key, *_ in report["mismatched_keys"])
    if unusable := [key for key in (*report["missing_keys"], *mismatched) if "pooler" not in key]:
        raise ValueError(f"{len(unusable)} tensors do not fit, such as {min(unusable)}.")
    if not all(weight.sum().isfinite() for weight in encoder.parameters()):
        raise ValueError("Some weights are not numbers.")


@contextmanager
def _quiet() -> Iterator[None]:
    """Silence transformers' report on unused weights, since they are left out on purpose."""
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity(logging.ERROR)
    try:
        yield
    finally:
        transformers.logging.set_verbosity(verbosity)


def _has_bfloat16(device: torch.device) -> bool:
    """Where bfloat16 is only emulated, it is slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
