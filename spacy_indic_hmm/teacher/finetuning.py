"""Fine-tune a `Network` on labels that may be partial, with checkpoints to resume from."""

import math
import time
from collections.abc import Sequence
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch

from spacy_indic_hmm.files import atomic_write
from spacy_indic_hmm.progress import always_track
from spacy_indic_hmm.teacher.batches import Window, batches
from spacy_indic_hmm.teacher.cache import reading
from spacy_indic_hmm.teacher.network import Network
from spacy_indic_hmm.teacher.options import TeacherOptions
from spacy_indic_hmm.teacher.targets import Targets

_CLASSIFIER_RATE = 1e-3
_WARM_UP = 0.06
_PIECES_PER_STEP = 256, 900
_STEPS_PER_PASS = 100
_PASSES = 2, 10
_ENOUGH_STEPS = 400
"""A small corpus gets smaller batches and more epochs, within the two ranges above."""
_SECONDS_PER_CHECKPOINT = 120


def tuned_network(
    transformer: str,
    sentences: Sequence[Sequence[str]],
    layers: Sequence[Targets],
    options: TeacherOptions,
    folder: Path,
) -> Network:
    """Give `transformer`, a name on Hugging Face or a folder, fine-tuned with these `options`.

    `sentences` are the training words, and `layers` has their labels for each layer.
    If the cache `folder` has finished weights, they are loaded. Otherwise training starts, or
    resumes from a checkpoint there, and saves its weights in `folder`.
    """
    weights, checkpoint = folder / "weights.pt", folder / "checkpoint.pt"
    with torch.random.fork_rng():
        torch.manual_seed(0)
        network = Network(transformer, options, [x.size for x in layers])
        if weights.exists():
            network.load_state_dict(_load(weights), strict=False)
        else:
            _descend(
                network, _steps(network.windows(sentences), options), layers, options, checkpoint
            )
            _save(network.tuned(), weights)
    checkpoint.unlink(missing_ok=True)
    return network


def _steps(windows: Sequence[Window], options: TeacherOptions) -> list[list[Window]]:
    """The batches of all the epochs."""
    sizes = [window.size for window in windows]
    most = _clamped(sum(sizes) // _STEPS_PER_PASS, _PIECES_PER_STEP)
    enough = _clamped(math.ceil(_ENOUGH_STEPS / len(batches(sizes, most))), _PASSES)
    epochs = (batches(sizes, most, seed) for seed in range(options.teacher_passes or enough))
    return [[windows[place] for place in batch] for epoch in epochs for batch in epoch]


def _descend(
    network: Network,
    steps: Sequence[Sequence[Window]],
    layers: Sequence[Targets],
    options: TeacherOptions,
    checkpoint: Path,
) -> None:
    """Run AdamW with a linear warm-up and decay."""
    encoder = [weight for weight in network.encoder.parameters() if weight.requires_grad]
    groups = [{"params": encoder}, {"params": list(network.classifiers.parameters())}]
    optimizer, rates = (
        torch.optim.AdamW(groups, fused=True),
        (options.teacher_rate, _CLASSIFIER_RATE),
    )
    done, saved_at = _resume(network, optimizer, checkpoint), time.monotonic()
    network.train()
    for step in always_track(range(done, len(steps)), "fine-tuning", "steps", done):
        torch.manual_seed(step)  # So that a resumed run has the dropout of an unbroken one.
        share = min((step + 1) / (_WARM_UP * len(steps) + 1), 1 - step / len(steps))
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * share
        _loss(network, steps[step], layers).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimizer.step()
        optimizer.zero_grad()
        if time.monotonic() - saved_at > _SECONDS_PER_CHECKPOINT:
            _save([step + 1, network.tuned(), optimizer.state_dict()], checkpoint)
            saved_at = time.monotonic()


def _loss(network: Network, batch: Sequence[Window], layers: Sequence[Targets]) -> Any:
    """The negative log of the probability of a word's allowed labels, summed over layers."""
    is_mixed = network.precision != torch.float32
    with torch.autocast(network.device.type, torch.bfloat16, enabled=is_mixed):
        predicted = network(batch)
    losses = []
    for scores, data in zip(predicted, layers, strict=True):
        barred = torch.from_numpy(~data.allowed(batch)).to(network.device)
        losses.append(-scores.masked_fill(barred, -math.inf).logsumexp(1).mean())
    return sum(losses)


def _resume(network: Network, optimizer: torch.optim.Optimizer, checkpoint: Path) -> int:
    """Load the `checkpoint` if there is one, and give the number of steps that are done."""
    if not checkpoint.exists():
        return 0
    done, weights, moments = _load(checkpoint)
    network.load_state_dict(weights, strict=False)
    optimizer.load_state_dict(moments)
    return int(done)


def _save(state: object, path: Path) -> None:
    with atomic_write(path) as file:
        torch.save(state, file)


def _load(path: Path) -> Any:
    with reading(path.parent, UnpicklingError, RuntimeError, EOFError):
        return torch.load(path, map_location="cpu", weights_only=True)


def _clamped(value: int, limits: tuple[int, int]) -> int:
    return min(max(value, limits[0]), limits[1])
