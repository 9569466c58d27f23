"""How the library, backups and puzzles grow with their input, under each rule set.

    python benchmarks/growth.py [PICTURE ...]

It prints milliseconds of CPU time for a small input and a large one, with no browser or disk.
"""

import asyncio
import sys
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from PIL import Image, ImageOps

from crownhead import Rules
from crownhead.app.host import Host
from crownhead.app.library import LibraryScreen
from crownhead.app.library.backup import restore_backup, write_backup
from crownhead.app.library.export import write_pdn
from crownhead.app.play import records
from crownhead.app.play.sitting import Setup, Sitting
from crownhead.app.puzzles import PuzzlesScreen
from crownhead.app.puzzles.history import PuzzleLog
from crownhead.app.puzzles.task import Task
from crownhead.app.storage.contents import save_study
from crownhead.app.storage.draft import Draft
from crownhead.coach.puzzles import has_puzzles, packaged
from crownhead.notation.link import rules_params
from crownhead.picture.files import read_picture
from crownhead.rules.ruleset import RULE_SETS

RECORDS, MEGAPIXELS = (100, 1000), (0.3, 12)
DISTINCT_GAMES, GAMES_A_STUDY = 20, 5

times: defaultdict[str, list[float]] = defaultdict(list)


@contextmanager
def timed(name: str) -> Iterator[None]:
    started = process_time()
    yield
    times[name].append(1000 * (process_time() - started))


def report(title: str) -> None:
    pairs = (f"{name} {small:.0f}/{large:.0f}" for name, (*_, small, large) in times.items())
    print(f"{title}:", ", ".join(pairs), flush=True)
    times.clear()


async def finish(job: AsyncIterator[float]) -> None:
    async for _ in job:
        pass


def random_game(random: Random, rules: Rules) -> Sitting:
    sitting = Sitting.begin(Setup(size=rules.size, rules=rules.name))
    while not sitting.outcome:
        sitting.play(random.choice(sitting.game.board.legal_moves()))
    return sitting


async def library(rules: Rules, count: int) -> None:
    random, screen, backup = Random(0), LibraryScreen(Host()), BytesIO()
    games = [random_game(random, rules) for _ in range(DISTINCT_GAMES)]
    for number in range(count):
        game = games[number % DISTINCT_GAMES]
        Draft.new(screen.library, "game").save(records.write_record(game), records.summary(game))
        if not number % GAMES_A_STUDY:
            save_study(Draft.new(screen.library, "study"), game.game)
    await screen.library.flush()
    with timed("list"):
        await screen.open({})
        screen.view()
    with timed("search"):
        await screen.search("won", None, {"terms": {}, "months": [""] * 12})
    with timed("export"):
        await finish(write_pdn(screen.library, screen.shelf.entries, BytesIO()))
    with timed("back up"):
        await finish(write_backup(screen.library, {}, backup))
    with timed("restore"):
        await restore_backup(Host().library, backup)
    with timed("bin all"):
        await screen.discard([entry.id for entry in screen.shelf.entries])
    with timed("restore over them"):
        await restore_backup(screen.library, backup)


async def puzzles(rules: Rules, tried: int) -> None:
    host, every = Host(), packaged(rules)
    log, screen = PuzzleLog(host.library), PuzzlesScreen(host)
    for index in range(min(tried, len(every) - 1)):
        log.note_try(Task.of(every[index]), "solved")
    await host.library.flush()
    for way in "rated", "themes":
        with timed(f"puzzles, {way}"):
            await screen.catch_up()
            screen.open({"way": way, **rules_params(rules)})
            await screen.think()
            screen.view()


def picture(path: Path, megapixels: float) -> None:
    image = Image.open(path).convert("RGB")
    with TemporaryDirectory() as folder:
        scale = (megapixels * 1e6 / image.width / image.height) ** 0.5
        ImageOps.scale(image, scale).save(scaled := Path(folder, path.name))
        with timed("read"):
            read_picture(scaled)


async def main(pictures: list[Path]) -> None:
    for rules in RULE_SETS:
        for count in DISTINCT_GAMES, *RECORDS:  # The first round only warms up.
            await library(rules, count)
            if has_puzzles(rules):
                await puzzles(rules, count)
        report(f"{rules.name} {rules.size}x{rules.size}")
    for path in pictures:
        for megapixels in MEGAPIXELS[0], *MEGAPIXELS:
            picture(path, megapixels)
        report(path.name)


if __name__ == "__main__":
    asyncio.run(main(list(map(Path, sys.argv[1:]))))
