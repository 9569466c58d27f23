"""Settles what each square holds, with the whole board in view."""

from collections.abc import Sequence
from math import dist
from operator import mul
from typing import NamedTuple

from crownhead.notation.colours import Colours
from crownhead.picture.network import Opinion, chance, same_side

Look = Sequence[float]

SURE = 2
"""Log-odds nearer to even than this are doubted."""
RARITY = 5
"""By these log-odds, kings are rarer on a full board than in training."""
RARITY_EXPONENT = 2.5
"""How steeply that falls off as the board empties."""
ON_CROWNING_ROW = 2
"""The log-odds that this adds to a king. No more, as a picture may catch a man being crowned."""
CROWD = 8
"""Of so many pieces, at least a quarter are taken to be men, whatever is stamped on them."""
TINT = 0.8
"""How far apart red, green and blue may be in a piece that is called black or white."""
FAINT = 0.3
"""Looks that are closer than this differ by chance."""
FAR = 10
"""A look that differs by so much in every part fits no piece."""
ODD_ONES = 3
"""Up to so many pieces that look alike may be no side, where the others are too many for one."""
REDNESS = 1.2
"""How far red must exceed green and blue in a piece that is called red."""
K_MEANS_STARTS, K_MEANS_ROUNDS = 6, 4
LUMA = (0.299, 0.587, 0.114)


class Verdict(NamedTuple):
    letter: str
    runner_up: str
    lead: float
    """In log-odds."""


def played_squares(glances: list[Opinion], size: int) -> tuple[list[int], bool]:
    """Return the squares of the colour that holds the pieces, and whether the other has many."""
    colours = [
        [square for square in range(size * size) if sum(divmod(square, size)) % 2 == parity]
        for parity in (1, 0)
    ]
    counts = [sum(chance(glances[square].piece) for square in squares) for squares in colours]
    return colours[counts.index(max(counts))], min(counts) > max(counts) / 2 + 1


def verdicts_on(opinions: dict[int, Opinion], size: int, dark: Look, light: Look) -> list[Verdict]:
    darkness = {
        square: same_side(opinion.look, dark) - same_side(opinion.look, light)
        for square, opinion in opinions.items()
    }
    pieces = {square: opinion for square, opinion in opinions.items() if opinion.piece > 0}
    bar = _bar_for_kings(sorted(piece.king for piece in pieces.values()), size)
    crowning = _crowning_rows({square: darkness[square] > 0 for square in pieces}, size)

    def verdict_on(square: int) -> Verdict:
        opinion, is_dark = opinions[square], darkness[square] > 0
        king = opinion.king - bar + ON_CROWNING_ROW * (crowning.get(is_dark) == square // size)
        letters = "DL" if king > 0 else "dl"
        letter, rival = letters[not is_dark], letters[is_dark]
        if opinion.piece <= 0:
            return Verdict(".", letter, -opinion.piece)
        # Some apps show a king by nothing but another colour.
        is_odd = king < 0 and same_side(opinion.look, dark if is_dark else light) < -SURE
        lead, runner_up = min(
            (opinion.piece, "."),
            (0 if is_odd else abs(king), letter.swapcase()),
            (abs(darkness[square]), rival),
        )
        return Verdict(letter, runner_up, lead)

    return list(map(verdict_on, opinions))


def _army(size: int) -> int:
    return size * (size - 2) // 4


def _bar_for_kings(kings: list[float], size: int) -> float:
    """Return the log-odds that the network must give a king. `kings` has them all, rising."""
    bar = RARITY * min(1, len(kings) / (2 * _army(size))) ** RARITY_EXPONENT
    return max(bar, kings[len(kings) // 4] + SURE) if len(kings) >= CROWD else bar


def _crowning_rows(is_dark: dict[int, bool], size: int) -> dict[bool, int]:
    """Return the darker side's and the lighter's, if the two plainly face each other."""
    rows = [
        [square // size for square in is_dark if is_dark[square] == side] for side in (True, False)
    ]
    if min(map(len, rows)) < CROWD // 2:
        return {}
    dark, light = (sum(side) / len(side) for side in rows)
    if abs(dark - light) < size / 4:
        return {}
    return {dark < light: size - 1, dark > light: 0}


def sides_in(opinions: list[Opinion], size: int) -> list[Look]:
    """Return the darker side's look and the lighter's. A side that is absent gets a far one."""
    looks = [opinion.look for opinion in opinions if opinion.piece > 0] or [opinions[0].look]
    means = _two_groups(looks)
    larger = max(_split(looks, *means), key=len)
    if len(larger) > _army(size) and len(larger) >= len(looks) - ODD_ONES:
        # The other group was no side, but a few pieces that look unlike either.
        looks, means = larger, _two_groups(larger)
    if _are_one_side(looks, *means):
        only = _mean(looks)
        means = [only, [part - FAR if lightness(only) > 0 else part + FAR for part in only]]
    return sorted(means, key=lightness)


def _are_one_side(looks: list[Look], first: Look, second: Look) -> bool:
    """Nearly every position has two sides, so two tight groups count even if they look alike."""
    apart = dist(first, second)
    spread = sum(min(dist(look, first), dist(look, second)) for look in looks) / len(looks)
    fewer = min(map(len, _split(looks, first, second)))
    are_groups = fewer > 1 and apart > max(2 * spread, FAINT)
    return not are_groups and same_side(first, second) > SURE / 2


def _two_groups(looks: list[Look]) -> list[Look]:
    return min(
        (_two_means(looks, start) for start in looks[:: len(looks) // K_MEANS_STARTS + 1]),
        key=lambda means: sum(min(dist(look, mean) for mean in means) ** 2 for look in looks),
    )


def _split(looks: list[Look], first: Look, second: Look) -> tuple[list[Look], list[Look]]:
    near = [look for look in looks if dist(look, first) <= dist(look, second)]
    return near, [look for look in looks if look not in near]


def _two_means(looks: list[Look], start: Look) -> list[Look]:
    first, second = start, max(looks, key=lambda look: dist(look, start))
    for _ in range(K_MEANS_ROUNDS):
        near, far = _split(looks, first, second)
        first, second = _mean(near or far), _mean(far or near)
    return [first, second]


def _mean(looks: list[Look]) -> Look:
    return [sum(parts) / len(looks) for parts in zip(*looks, strict=True)]


def colours_of(dark: Look, light: Look) -> Colours:
    """Name the sides so that neither can be taken for the other."""
    if _is_red(dark) != _is_red(light):
        return "tournament" if _is_red(dark) else "classic"
    is_grey = all(max(look[:3]) - min(look[:3]) < TINT for look in (dark, light))
    return "plain" if is_grey and lightness(dark) < 0 < lightness(light) else "shades"


def _is_red(look: Look) -> bool:
    red, green, blue, *_ = look
    return red - max(green, blue) > REDNESS and green - blue < REDNESS / 2


def lightness(look: Look) -> float:
    """A look counts from mid grey, in quarters of the way from black to white."""
    return float(sum(map(mul, look, LUMA)))
