"""The training loop: play games with the latest network, fit a better one, repeat."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from crownhead.engine.network import file_name
from crownhead.lab.examples import Examples
from crownhead.lab.fitting import fit, network_file, new_weights, weights_in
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
    """Go on from the last generation in `folder`, and yield each new one's number and loss.

    The first starts from a network file in the folder, or else from classic games.
    """
    folder.mkdir(parents=True, exist_ok=True)
    size, done = recipe.size, len(list(folder.glob("weights-*.npz")))
    result = folder / file_name(size)
    for generation in range(done + 1, generations + 1):
        random = np.random.default_rng([recipe.seed, generation])
        if generation > 1:
            weights = dict(np.load(folder / f"weights-{generation - 1}.npz"))
        elif result.exists():
            weights = weights_in(result.read_bytes(), size)
        else:
            weights = new_weights(size, random)
        if not _games(folder, generation).exists():
            player = SelfPlay(size, network_file(weights, size) if result.exists() else None)
            notes = player.play(
                Random(f"{recipe.seed} {generation}"), recipe.positions, recipe.nodes
            )
            _save(_games(folder, generation), notes=notes)
        # Older games were played worse, so the oldest third is left out.
        shards = [
            Examples.from_notes(np.load(_games(folder, earlier))["notes"], size)
            for earlier in range(generation // 3 + 1, generation + 1)
        ]
        examples = Examples(*map(np.concatenate, zip(*shards, strict=True)))
        loss = fit(weights, examples, int(recipe.passes * recipe.positions), recipe.rate, random)
        _save(folder / f"weights-{generation}.npz", **weights)
        result.write_bytes(network_file(weights, size))
        yield generation, loss


def _games(folder: Path, generation: int) -> Path:
    return folder / f"games-{generation}.npz"


def _save(path: Path, **arrays: Any) -> None:
    """Write all or nothing, so that a run can be killed at any time."""
    partial = path.with_name("partial.npz")
    np.savez(partial, **arrays)
    partial.replace(path)
