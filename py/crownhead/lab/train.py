"""The training loop: play games with the latest network, fit a better one, repeat."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from crownhead.engine.network import file_name
from crownhead.lab.examples import Examples
from crownhead.lab.fitting import fit, network_file, new_weights
from crownhead.lab.selfplay import SelfPlay


class Recipe(NamedTuple):
    size: int
    seed: int
    positions: int
    """Played in each generation."""
    nodes: int
    """Searched for each move, at least."""
    passes: float
    """Samples fitted in each generation, for each position played."""
    rate: float


def train(folder: Path, recipe: Recipe, generations: int) -> Iterator[tuple[int, float]]:
    """Go on from the last generation in `folder`, and yield each new one's number and loss."""
    folder.mkdir(parents=True, exist_ok=True)
    size, done = recipe.size, len(list(folder.glob("weights-*.npz")))
    for generation in range(done + 1, generations + 1):
        random = np.random.default_rng([recipe.seed, generation])
        is_first = generation == 1
        weights = (
            new_weights(size, random)
            if is_first
            else dict(np.load(folder / f"weights-{generation - 1}.npz"))
        )
        if not _games(folder, generation).exists():
            player = SelfPlay(size, None if is_first else network_file(weights, size))
            notes = player.play(Random(random.bytes(8)), recipe.positions, recipe.nodes)
            _save(_games(folder, generation), notes=notes)
        # Older games were played worse, so the oldest third is left out.
        shards = [
            Examples.from_notes(np.load(_games(folder, earlier))["notes"], size)
            for earlier in range(generation // 3 + 1, generation + 1)
        ]
        examples = Examples(*map(np.concatenate, zip(*shards, strict=True)))
        loss = fit(weights, examples, int(recipe.passes * recipe.positions), recipe.rate, random)
        (folder / file_name(size)).write_bytes(network_file(weights, size))
        _save(folder / f"weights-{generation}.npz", **weights)
        yield generation, loss


def _games(folder: Path, generation: int) -> Path:
    return folder / f"games-{generation}.npz"


def _save(path: Path, **arrays: Any) -> None:
    """Write all or nothing, so that a run can be killed at any time."""
    partial = path.with_name("partial.npz")
    np.savez(partial, **arrays)
    partial.replace(path)
