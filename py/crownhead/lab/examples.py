"""Turns self-play's notes into examples: a position, and the share of the point it was worth."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crownhead import kernel
from crownhead.kernel.selfplay import BEST_JUMP, BEST_STEP
from crownhead.lab.selfplay import (
    GAME_END,
    HEAD,
    KIND,
    KINGS,
    MATERIAL,
    OTHER,
    OWN,
    SCORE,
    SIDE,
    Notes,
)

FORESIGHT = 0.85
"""How much of a target comes from the next ply's rather than its own search: TD's lambda."""


def logistic(log_odds: NDArray[Any]) -> NDArray[Any]:
    chances: NDArray[Any] = 0.5 + 0.5 * np.tanh(0.5 * log_odds)
    return chances


class Examples(NamedTuple):
    features: NDArray[np.uint8]
    """Packed bits, by square and kind of piece, in the mover's view."""
    material: NDArray[np.float32]
    head: NDArray[np.uint8]
    target: NDArray[np.float32]

    @classmethod
    def from_notes(cls, notes: Notes, size: int) -> Examples:
        """Keep the positions that the search evaluates: those where no capture is due."""
        unit = kernel.load("network", size).POINTS_PER_UNIT
        follows = np.isin(notes[:, KIND], (BEST_STEP, BEST_JUMP))
        targets = _targets(logistic(notes[:, SCORE] / unit).tolist(), follows.tolist())
        kept = notes[:, KIND] & ~GAME_END != BEST_JUMP
        notes = notes[kept]
        return cls(
            _features(notes, size),
            (notes[:, MATERIAL] / unit).astype(np.float32),
            notes[:, HEAD].astype(np.uint8),
            np.array(targets, np.float32)[kept],
        )


def _targets(chances: list[float], best_move_follows: list[bool]) -> list[float]:
    """Blend each search's result with what came of it, back from the end of each game."""
    for index in reversed(range(len(chances))):
        if best_move_follows[index]:
            chances[index] += FORESIGHT * (1 - chances[index + 1] - chances[index])
    return chances


def _features(notes: Notes, size: int) -> NDArray[np.uint8]:
    own, other, kings = notes[:, OWN], notes[:, OTHER], notes[:, KINGS]
    kinds = np.stack([own & ~kings, other & ~kings, own & kings, other & kings], axis=1)
    bits = np.unpackbits(kinds.view(np.uint8), axis=1, bitorder="little").reshape(-1, 4, 64)
    squares = bits[:, :, kernel.load("geometry", size).BIT_INDEXES].transpose(0, 2, 1)
    is_white = notes[:, SIDE] == 1
    squares[is_white] = squares[is_white, ::-1]
    return np.packbits(squares.reshape(len(notes), -1), axis=1)
