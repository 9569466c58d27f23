"""What the tests of several screens do alike."""

import asyncio
import json
from io import BytesIO

from crownhead.app.host import Host
from crownhead.app.library.backup import write_backup
from crownhead.app.play import PlayScreen

HOST = Host()


def opened(saved=None, host=HOST, **params):
    """Open the play screen as the app does, with an opponent that goes by nodes."""
    play = PlayScreen(host)
    play.opponent.seconds, play.opponent.nodes = None, 2000
    if saved:
        asyncio.run(play.restore(json.loads(json.dumps(saved))))
    asyncio.run(play.catch_up())
    asyncio.run(play.open(params))
    return play


def move(play, *moves):
    for text in moves:
        play.move(text, play.view()["board"]["fen"])


async def backup_of(library):
    file = BytesIO()
    async for _ in write_backup(library, {}, file):
        pass
    return file
