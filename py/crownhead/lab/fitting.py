"""Fits the network of `kernel.network` to examples, in floating point, with Adam."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from crownhead import kernel
from crownhead.engine.loading import unpack
from crownhead.engine.network import HEADER, file_name, pack
from crownhead.kernel.network import HEAD_ONE, HEADS, KINDS, ONE, WIDTH
from crownhead.lab.examples import Examples, logistic
from crownhead.rules.squares import square_count

Floats = NDArray[np.float32]
Weights = dict[str, Floats]

BATCH = 1024
MOMENTUM, MEMORY = 0.9, 0.999
WEIGHT_DECAY = 0.02
MODESTY = 2e-5
"""The cost of a large correction, which leaves a decided position to its material."""
LIMITS = {"rows": 2.0, "bias": 2.0, "shared_head": 1.3, "heads": 0.68}
"""Keep the kernel's 16-bit sums and products from overflowing."""


def new_weights(size: int, random: np.random.Generator) -> Weights:
    weights = {
        "rows": random.normal(0, 0.08, (square_count(size) * KINDS, WIDTH)),
        "bias": np.full(WIDTH, 0.2),
        "shared_head": random.normal(0, 0.05, 2 * WIDTH),
        "heads": np.zeros((HEADS, 2 * WIDTH)),
    }
    return {name: values.astype(np.float32) for name, values in weights.items()}


def _opposite(rows: Floats) -> Floats:
    """Reorder rows for the other player's view: the board is turned, and the sides swapped."""
    return rows.reshape(-1, 2, 2, WIDTH)[::-1, :, ::-1].reshape(-1, WIDTH)


def loss_and_gradients(weights: Weights, batch: Examples) -> tuple[float, Weights]:
    rows, heads = weights["rows"], weights["heads"] + weights["shared_head"]
    inputs = np.unpackbits(batch.features, axis=1).astype(np.float32)
    active = inputs @ np.hstack([rows, _opposite(rows)])
    active += np.tile(weights["bias"], 2)
    is_open = active < 1
    np.clip(active, 0, 1, out=active)
    squared, chosen = active * active, heads[batch.head]
    correction = np.einsum("ij,ij->i", squared, chosen)
    chances = logistic(batch.material + correction)
    error = chances - batch.target

    slope = error * chances * (1 - chances) + MODESTY * correction
    head_slopes = (np.eye(HEADS, dtype=np.float32)[batch.head] * slope[:, None]).T @ squared
    active *= is_open
    active *= chosen
    sum_slopes = (inputs * slope[:, None]).T @ active
    return float(np.mean(error**2)), {
        "rows": 2 * (sum_slopes[:, :WIDTH] + _opposite(sum_slopes[:, WIDTH:])),
        "bias": 2 * (slope @ active).reshape(2, WIDTH).sum(axis=0),
        "shared_head": head_slopes.sum(axis=0),
        "heads": head_slopes,
    }


def fit(
    weights: Weights, examples: Examples, samples: int, rate: float, random: np.random.Generator
) -> float:
    """Train in place, at a rate that falls to zero. Return the last tenth's mean squared error."""
    threadpool_limits(1)  # The products are too small to share between cores.
    means: dict[str, Any] = dict.fromkeys(weights, 0)
    powers: dict[str, Any] = dict.fromkeys(weights, 0)
    steps, losses = -(-samples // BATCH), []
    for step in range(1, steps + 1):
        picked = random.integers(len(examples.target), size=BATCH)
        batch = Examples._make(column.take(picked, axis=0) for column in examples)
        loss, gradients = loss_and_gradients(weights, batch)
        losses.append(loss)
        pace = rate * min(step / 100, 1 - (step - 1) / steps)
        unbias = (1 - MEMORY**step) ** 0.5 / (1 - MOMENTUM**step)
        for name, gradient in gradients.items():
            means[name] = MOMENTUM * means[name] + (1 - MOMENTUM) * gradient
            powers[name] = MEMORY * powers[name] + (1 - MEMORY) * gradient**2
            weights[name] *= 1 - pace * WEIGHT_DECAY
            weights[name] -= pace * unbias * means[name] / (np.sqrt(powers[name]) + 1e-6)
            np.clip(weights[name], -LIMITS[name], LIMITS[name], out=weights[name])
    return float(np.mean(losses[-steps // 10 :]))


def network_file(weights: Weights, size: int) -> bytes:
    """Round the weights to integers, and lay them out as the kernel reads them."""
    geometry = kernel.load("geometry", size)
    rows = np.zeros((geometry.BITS, KINDS, WIDTH))
    rows[list(geometry.BIT_INDEXES)] = weights["rows"].reshape(-1, KINDS, WIDTH)
    heads = weights["heads"] + weights["shared_head"]
    layout = [ONE * rows.ravel(), ONE * weights["bias"], HEAD_ONE * heads.ravel()]
    return pack(np.concatenate(layout).round().astype("<i2").tobytes())


def weights_in(file: bytes, size: int) -> Weights:
    """Undo `network_file`, to train a finished network further."""
    geometry = kernel.load("geometry", size)
    words = np.frombuffer(unpack(file_name(size), HEADER, file), "<i2").astype(np.float32)
    rows, bias, heads = np.split(words, [-(2 * HEADS + 1) * WIDTH, -2 * HEADS * WIDTH])
    rows = rows.reshape(-1, KINDS, WIDTH)[list(geometry.BIT_INDEXES)].reshape(-1, WIDTH)
    heads = heads.reshape(HEADS, -1) / np.float32(HEAD_ONE)
    shared = (heads.max(axis=0) + heads.min(axis=0)) / 2
    return {"rows": rows / ONE, "bias": bias / ONE, "shared_head": shared, "heads": heads - shared}
