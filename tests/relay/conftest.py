"""A real relay on a loopback port, run in a thread so that a test can choose its limits."""

import json
import secrets
import threading
from contextlib import ExitStack, closing

import pytest
from websockets.sync.client import connect

from crownhead.cli.listening import listen
from crownhead.relay import Limits, Settings
from crownhead.relay.accounts import Accounts
from crownhead.relay.client import key_of
from crownhead.relay.database import open_database
from crownhead.relay.protocol import VERSION
from crownhead.relay.server import relay_server

PATIENCE = 60


class Player:
    def __init__(self, socket):
        self.socket = socket

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def expect(self, kind, where=lambda message: True):
        """Skip to the next such message. An error is never skipped."""
        while True:
            message = json.loads(self.socket.recv(PATIENCE))
            if message["type"] == kind and where(message):
                return message
            assert message["type"] != "error", message

    def unread(self):
        """Everything that the relay has sent up to now."""
        self.send("ping")
        messages = iter(lambda: json.loads(self.socket.recv(PATIENCE)), {"type": "pong"})
        return list(messages)

    def ask(self, kind, **fields):
        """Send a request, and return the last message that it brought."""
        self.unread()
        self.send(kind, **fields)
        return self.unread()[-1]


class RunningRelay:
    def __init__(self, database):
        self.database = database
        self.sockets = ExitStack()

    def start(self, origins=(), proxies=Settings.proxies, **limits):
        settings = Settings(
            self.database, frozenset(origins), None, proxies, None, Limits(**limits)
        )
        self.listener = listen("127.0.0.1", 0)
        self.address = f"127.0.0.1:{self.listener.getsockname()[1]}"
        ready = threading.Event()

        def run():
            with relay_server(settings) as self.server:
                ready.set()
                self.server.run([self.listener])

        self.thread = threading.Thread(target=run)
        self.thread.start()
        assert ready.wait(PATIENCE)
        return self

    def stop(self):
        self.sockets.close()
        self.server.should_exit = True
        self.thread.join()

    def open(self, address=None, **options):
        headers = {"X-Forwarded-For": address} if address else {}
        url = f"ws://{self.address}/socket"
        socket = connect(url, additional_headers=headers, proxy=None, close_timeout=1, **options)
        return Player(self.sockets.enter_context(socket))

    def guest(self, token=None, **options):
        player = self.open(**options)
        player.send("hello", protocol=VERSION, token=token)
        player.token = player.expect("welcome")["token"]
        return player

    def member(self, name, token=None):
        """Sign in past the provider, whose part the browser tests cover."""
        token = token or secrets.token_urlsafe(32)
        with closing(open_database(self.database)) as database, database:
            database.execute("PRAGMA busy_timeout = 60000")
            accounts = Accounts(database)
            accounts.rename(accounts.sign_in(key_of(token), f"identity of {name}"), name)
        return self.guest(token)

    def game(self, black=None, white=None, **terms):
        black, white = black or self.guest(), white or self.guest()
        self.room = black.ask("create", side="black", **terms)["room"]
        assert white.ask("join", room=self.room)["you"] == "white"
        return black, white


@pytest.fixture
def start(tmp_path):
    relay = RunningRelay(tmp_path / "relay.sqlite3")
    yield relay.start
    relay.stop()


@pytest.fixture
def relay(start):
    return start()
