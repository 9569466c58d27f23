"""Put a relay under load, and optionally kill it, then report latency, memory and lost moves.

The script starts its own relay on loopback, can be aimed at no other, and stops by itself.
It exits with 1 if an acknowledged move was lost.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from crownhead import Board, Game
from crownhead.relay.protocol import VERSION
from crownhead.relay.server import allow_open_files

SEATING_SECONDS = 120
CLOCK = {"seconds": 1800, "increment": 5}
Message = dict[str, Any]


class RelayProcess:
    def __init__(self, database: Path) -> None:
        self.database, self.port = database, 0
        self.cores = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []

    async def start(self) -> None:
        options = ["--port", str(self.port), "--database", str(self.database)]
        command = [sys.executable, "-m", "crownhead", "relay", *options]
        self.process = psutil.Popen(command, stdout=subprocess.PIPE, text=True)
        announcement = await asyncio.to_thread(self.process.stdout.readline)
        self.port = int(announcement.rpartition(":")[2])
        if sys.platform == "linux":
            # The relay gets one core, and the players get another.
            os.sched_setaffinity(self.process.pid, {self.cores[0]})
            os.sched_setaffinity(0, {self.cores[-1]})

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def cpu_seconds(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))


@dataclass
class Load:
    relay: RelayProcess
    interval: float
    seated: int = 0
    lost: int = 0
    dropped: int = 0
    latencies: list[float] = field(default_factory=list)
    doorway: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(50))

    def connect(self, number: int) -> connect:
        """Each table poses as a visitor behind a proxy, so the default limits stay on."""
        return connect(
            f"ws://127.0.0.1:{self.relay.port}/socket",
            additional_headers={"X-Forwarded-For": str(IPv4Address("198.18.0.0") + number)},
            proxy=None,
            ping_interval=None,
            close_timeout=0,
        )


async def send(player: ClientConnection, kind: str, **fields: object) -> None:
    await player.send(json.dumps({"type": kind, **fields}))


async def expect(player: ClientConnection, wanted: Callable[[Message], object]) -> Message:
    while True:
        message: Message = json.loads(await player.recv())
        if message["type"] == "error":
            raise RuntimeError(message["message"])
        if wanted(message):
            return message


def progress(room: Message) -> tuple[int, int]:
    return room.get("game", 0), len(room.get("moves", ()))


class Table:
    """Two players who repeat one game, through rematches and restarts."""

    def __init__(self, load: Load, number: int, size: int, script: list[str]) -> None:
        self.load, self.number, self.size, self.script = load, number, size, script
        self.tokens: list[str | None] = [None, None]
        self.acknowledged: Message = {}

    async def run(self) -> None:
        while True:
            with suppress(WebSocketException, OSError):
                async with AsyncExitStack() as stack:
                    async with self.load.doorway:
                        players = [await self.sit(stack, chair) for chair in (0, 1)]
                    self.load.seated += 1
                    try:
                        await self.play(players)
                    finally:
                        self.load.seated -= 1
            await asyncio.sleep(random.uniform(0.5, 1.5))

    async def sit(self, stack: AsyncExitStack, chair: int) -> ClientConnection:
        player = await stack.enter_async_context(self.load.connect(self.number))
        await send(player, "hello", protocol=VERSION, token=self.tokens[chair])
        self.tokens[chair] = (await expect(player, lambda reply: "token" in reply))["token"]
        if self.acknowledged:
            await send(player, "join", room=self.acknowledged["room"])
        else:
            await send(player, "create", size=self.size, clock=CLOCK, side="black")
        room = await expect(player, lambda reply: reply["type"] == "room")
        kept = room["moves"] == self.script[: len(room["moves"])]
        self.load.lost += not kept or progress(room) < progress(self.acknowledged)
        self.acknowledged = room
        return player

    async def play(self, players: list[ClientConnection]) -> None:
        due = time.perf_counter() + random.uniform(0, self.load.interval)
        while True:
            await asyncio.sleep(due - time.perf_counter())
            game, ply = progress(self.acknowledged)
            if self.acknowledged["outcome"]:
                for player in players:
                    await send(player, "rematch", game=game)
                await self.hear(players, (game + 1, 0))
                continue
            mover = (game - 1 + ply) % 2
            sent = time.perf_counter()
            await send(players[mover], "move", game=game, ply=ply, move=self.script[ply])
            await self.hear([players[mover], players[1 - mover]], (game, ply + 1))
            self.load.latencies.append(time.perf_counter() - sent)
            due += self.load.interval

    async def hear(self, players: list[ClientConnection], goal: tuple[int, int]) -> None:
        for player in players:
            self.acknowledged = await expect(player, lambda room: progress(room) == goal)


async def stall(load: Load, number: int) -> None:
    """Keep asking for a room's state, and never read an answer."""
    with suppress(WebSocketException, OSError):
        async with load.connect(number) as player:
            await send(player, "hello", protocol=VERSION)
            await send(player, "create")
            room = await expect(player, lambda reply: reply["type"] == "room")
            link = player.transport.get_extra_info("socket")
            link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            player.transport.pause_reading()
            while True:
                await send(player, "join", room=room["room"])
                await asyncio.sleep(0.1)
    load.dropped += 1


def random_game(size: int) -> list[str]:
    game = Game(Board(size))
    while not game.outcome:
        game.play(random.choice(game.board.legal_moves()))
    return [str(move) for move in game.moves]


async def until_seated(load: Load, count: int) -> None:
    async with asyncio.timeout(SEATING_SECONDS):
        while load.seated != count:
            await asyncio.sleep(0.02)


async def measure(load: Load, args: argparse.Namespace) -> None:
    load.latencies.clear()
    cpu = load.relay.cpu_seconds()
    await asyncio.sleep(args.seconds)
    busy = (load.relay.cpu_seconds() - cpu) / args.seconds
    cuts = [1000 * cut for cut in statistics.quantiles(load.latencies, n=100, method="inclusive")]
    print(f"{args.games} games, {len(load.latencies) / args.seconds:.0f} moves/s")
    slowest = 1000 * max(load.latencies)
    print(f"move to opponent: p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms, max {slowest:.0f} ms")
    print(f"relay: {load.relay.process.memory_info().rss / 1e6:.0f} MB, {busy:.0%} of a core")
    if args.stalled:
        print(f"{args.stalled} clients stopped reading; the relay dropped {load.dropped}")


async def kill_repeatedly(load: Load, args: argparse.Namespace) -> None:
    for _ in range(args.kills):
        moves_before = len(load.latencies)
        while len(load.latencies) == moves_before:  # With none to lose, a kill proves nothing.
            await asyncio.sleep(load.interval)
        await asyncio.sleep(random.uniform(0.5, 1) * load.interval)
        load.relay.kill()
        await until_seated(load, 0)
        await load.relay.start()
        await until_seated(load, args.games)
    print(f"{args.kills} kills, {len(load.latencies)} moves acknowledged, {load.lost} lost")


async def main(args: argparse.Namespace, database: Path) -> int:
    scripts = [(size, random_game(size)) for size in (8, 10) * 10]
    load = Load(RelayProcess(database), args.interval)
    await load.relay.start()
    try:
        async with asyncio.TaskGroup() as group:
            tables = (Table(load, n, *scripts[n % len(scripts)]) for n in range(args.games))
            tasks = [group.create_task(table.run()) for table in tables]
            await until_seated(load, args.games)
            tasks += [group.create_task(stall(load, n)) for n in range(args.stalled)]
            await (kill_repeatedly if args.kills else measure)(load, args)
            for task in tasks:
                task.cancel()
    finally:
        load.relay.kill()
    return int(load.lost > 0)


def between(low: float, high: float, kind: type[float] = int) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= kind(text) <= high:
            raise argparse.ArgumentTypeError(f"choose from {low} to {high}")
        return kind(text)

    return number


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=between(2, 4900), default=2000)
    parser.add_argument("--interval", type=between(0.1, 2, float), default=2, help="between moves")
    parser.add_argument("--seconds", type=between(2, 600), default=60, help="how long to measure")
    parser.add_argument("--stalled", type=between(0, 200), default=0, help="clients not reading")
    parser.add_argument("--kills", type=between(0, 50), default=0, help="count lost moves instead")
    arguments = parser.parse_args()
    allow_open_files(2 * arguments.games + arguments.stalled)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So the relay ends with the script.
    gc.disable()  # This process's own pauses would count against the relay.
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(asyncio.run(main(arguments, Path(folder, "relay.sqlite3"))))
