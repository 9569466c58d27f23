"""A tab with the clicker in it, and the upsets that befall it."""

import json
from dataclasses import dataclass, field
from random import Random

import pytest

from ..online.conftest import RelayProcess
from . import material
from .opponent import Opponent
from .referee import Referee
from .tally import Tally

TRAIL = 25


@dataclass
class World:
    """What all tabs of a run share."""

    site: str
    relay: RelayProcess
    opponent: Opponent
    random: Random
    supplies: dict
    tally: Tally = field(default_factory=Tally)


class Tab:
    def __init__(self, window, world, address):
        self.window, self.world, self.referee = window, world, Referee()
        self.trail = []
        window.go(address)

    def start(self, actions, **wishes):
        plan = {"seed": self.world.random.getrandbits(32), "actions": actions, **wishes}
        script = "(plan) => { wire.follow(clicker(JSON.parse(plan))) }"
        self.window.run(script, json.dumps(self.world.supplies | plan))

    def goes_on(self):
        """Take the page's news, and let the opponent answer it."""
        report = json.loads(self.window.run("() => wire.report()"))
        self.trail = [*self.trail, *report["trail"]][-TRAIL:]
        if report["faults"]:
            views = [str(event)[:3000] for event in report["heard"][-2:]]
            pytest.fail("\n".join([*views, *report["faults"]]))
        for action in report["done"]:
            self.world.tally.add(action)
        for event in report["heard"]:
            self.referee.hear(event)
        if report.get("table"):
            self.world.opponent.attend(report["table"])
        return report["isActing"]

    def act(self, actions, **wishes):
        """With no actions, wait until the page shows Python's answer."""
        self.start(actions, **wishes)
        while self.goes_on():
            pass

    def act_beside(self, address, actions):
        other = Tab(self.window.another(), self.world, address)
        acting = [other, self]
        for tab in acting:
            tab.start(actions)
        try:
            while acting := [tab for tab in acting if tab.goes_on()]:
                pass
        except BaseException:
            self.trail += ["In the other tab:", *other.trail]
            raise
        other.window.close()

    # The upsets. Each is told how many actions there are between two stops of the tour.

    def death(self, _):
        self.window.run("() => { wire.isDoomed = true }")

    def reload(self, _):
        self.act(0)
        self.window.run("() => wire.bequeath()")
        self.window.reload()

    def hasty_reload(self, _):
        self.window.reload()
        self.referee.forget()

    def offline(self, actions):
        self.act(0, isStoreAwaited=True)
        self.window.set_offline(True)
        self.act(actions)
        self.window.set_offline(False)

    def relay_restart(self, _):
        self.world.relay.kill()
        self.world.relay.start()
        self.world.opponent.connect()

    def second_tab(self, actions):
        self.act_beside(self.window.run("() => location.href"), actions)

    def embed(self, actions):
        self.act_beside(self.world.site + material.embed(self.world.random), actions)
