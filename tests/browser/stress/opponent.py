"""The other player of the clicker's online games: a client of the relay that acts at random."""

import json
import time
from collections import defaultdict, deque
from contextlib import ExitStack
from dataclasses import asdict

from websockets.sync.client import connect

from crownhead.app.clocks import read_clock
from crownhead.relay import Limits
from crownhead.relay.protocol import VERSION

from .referee import board_at, played_out

PATIENCE = 60
READINESS = 0.3
"""The chance of answering an invitation or an offer now. Else the clicker waits on."""
WHIMS = {"draw": 0.06, "resign": 0.02, "leave": 0.02}
"""The chance of each, before a move."""
BURST, BURST_SECONDS = Limits().messages_per_5_seconds * 9 // 10, 5.5
"""A little within the relay's limit."""


class Opponent:
    def __init__(self, relay, random):
        self._url, self._random = f"{relay.url.replace('http', 'ws')}/socket", random
        self._connection, self._token, self._room, self._left = ExitStack(), None, None, set()
        self._games = defaultdict(dict)
        """By room and number, the relay's last word on each."""
        self._sent_at = deque(maxlen=BURST)
        self.connect()

    def connect(self):
        self.close()
        self._room = None
        socket = connect(self._url, proxy=None, ping_interval=None, close_timeout=1)
        self._socket = self._connection.enter_context(socket)
        self._ask("hello", protocol=VERSION, token=self._token)

    def close(self):
        self._connection.close()

    def moves_heard(self):
        """Count the clicker's moves that came through the relay."""
        games = [game for room in self._games.values() for game in room.values()]
        return sum(len(game["moves"][(start_of(game).turn == game["you"]) :: 2]) for game in games)

    def attend(self, table):
        """Sit down at the table that the page shows, and do what is due there."""
        self._ask()
        if table["state"] == "seeking" and self._chance(READINESS):
            rules, clock = table["board"]["rules"], read_clock(table["terms"]["clock"])
            self._ask(
                "seek", rules=rules["name"], size=rules["size"], clock=clock and asdict(clock)
            )
        elif table["room"] and table["room"] not in self._left:
            if not self._sits_at(table) and (
                table["state"] != "waiting" or self._chance(READINESS)
            ):
                self._ask("join", room=table["room"])
            if self._sits_at(table):
                self._compare(table)
                self._act(self._room)

    def _sits_at(self, table):
        return self._room and self._room["room"] == table["room"]

    def _compare(self, table):
        """The page may be behind the relay, or ahead by a move of its own."""
        shown = [move["text"] for move in table["moves"]]
        if shown and table["turn"] != table["terms"]["side"]:
            shown.pop()
        played = [game["moves"] for game in self._games[table["room"]].values()]
        assert shown in [moves[: len(shown)] for moves in played], "the relay has another game"

    def _act(self, room):
        game, board = room["game"], played_out(start_of(room), tuple(room["moves"]))
        if room["offer"] not in (None, room["you"]) and self._chance(READINESS):
            agreement = "rematch" if room["outcome"] else "draw"
            self._ask(self._random.choice([agreement, "decline"]), game=game)
        elif room["outcome"]:
            if self._chance(READINESS / 10):
                self._ask("rematch", game=game)
        elif board.turn == room["you"]:
            for whim, chance in WHIMS.items():
                if len(room["moves"]) > 1 and self._chance(chance):
                    self._ask(whim, game=game)
            if self._room:
                move = self._random.choice(board.legal_moves())
                self._ask("move", game=game, ply=len(room["moves"]), move=str(move))
            else:
                self._left.add(room["room"])

    def _chance(self, probability):
        return self._random.random() < probability

    def _send(self, kind, **fields):
        if len(self._sent_at) == BURST:
            time.sleep(max(0, self._sent_at[0] + BURST_SECONDS - time.monotonic()))
        self._sent_at.append(time.monotonic())
        self._socket.send(json.dumps({"type": kind, **fields}))

    def _ask(self, kind=None, **fields):
        """Hear all that the relay has said. It may refuse what the clicker has overtaken."""
        if kind:
            self._send(kind, **fields)
        self._send("ping")
        for message in iter(lambda: json.loads(self._socket.recv(PATIENCE)), {"type": "pong"}):
            match message["type"]:
                case "welcome":
                    self._token = message["token"]
                case "room":
                    self._room = self._games[message["room"]][message["game"]] = message
                case "left" | "seeking" | "expired":
                    self._room = None


def start_of(room):
    return board_at(room["fen"], room["size"], room["rules"])
