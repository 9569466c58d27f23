"""A random clicker on the real pages. `--actions` and `--seed` make a longer or another run."""

import shutil
from collections import Counter
from contextlib import closing
from itertools import chain, count, cycle
from pathlib import Path
from random import Random

import pytest

from crownhead.site import build

from ..online.conftest import NO_ICON, RelayProcess
from ..webkit.driver import iphone, virtual_display
from . import material
from .opponent import Opponent
from .tab import Tab, World
from .tally import RULES
from .windows import ChromiumWindow, WebKitWindow

UPSETS = ["offline", "death", "relay_restart", "embed", "hasty_reload", "second_tab", "reload"]
STEADY_UPSETS = ["offline", "relay_restart"]
"""Those that keep the page and its worker, and so hide no growth of their memory."""
MOST_ACTIONS_A_STOP = 60
STOPS_AN_UPSET, FEWEST_ACTIONS_AN_UPSET = 4, 30
WIDTH, HEIGHT = 400, 300
STORE_THE_SITE = """async () => {
  await navigator.serviceWorker.register("service-worker.js");
  await navigator.serviceWorker.ready;
}"""
"""As a first visit does. Only later visits have threads."""


@pytest.fixture(scope="session")
def relay_port(free_port):
    return free_port()


@pytest.fixture(scope="session")
def wired_site(host_site, relay_port, tmp_path_factory):
    """A site whose first script is the clicker's, as WebDriver has no way to put one first."""
    web = shutil.copytree(build.WEB, tmp_path_factory.mktemp("wired") / "web")
    start = web / "shell" / "start.js"
    scripts = [*map(Path(__file__).with_name, ["wire.js", "clicker.js"]), start]
    start.write_bytes(b"".join(script.read_bytes() for script in scripts))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "WEB", web)
        site = host_site(relay=f"http://localhost:{relay_port}")
    (site.directory / "blank.html").write_text(NO_ICON)
    return site


@pytest.fixture
def world(wired_site, relay_port, screenshot, tmp_path, pytestconfig):
    random = Random(pytestconfig.getoption("seed"))
    supplies = {"links": material.links(random), "files": material.files(random, screenshot)}
    supplies["texts"] = material.TEXTS
    log = tmp_path / "relay.log"
    with log.open("wb") as errors:
        relay = RelayProcess(relay_port, tmp_path / "relay.sqlite3", wired_site.origin, errors)
        try:
            relay.start()
            # The opponent's choices depend on timing, so it must not draw from the same numbers.
            with closing(Opponent(relay, Random(random.random()))) as opponent:
                yield World(wired_site.url, relay, opponent, random, supplies)
        finally:
            relay.kill()
    assert not log.read_text()


def click_around(window, world, options, actions, problems=()):
    """Tour the site again and again, with some actions at each stop and now and then an upset."""
    window.go(world.site + "blank.html")
    window.run(STORE_THE_SITE)
    tab, tally, actions = Tab(window, world, world.site), world.tally, options.actions or actions
    first_tour = material.tour(world.random)
    stops = chain(first_tour, chain.from_iterable(material.tour(world.random) for _ in count()))
    between = min(MOST_ACTIONS_A_STOP, actions // len(first_tour))
    stops_an_upset = max(STOPS_AN_UPSET, FEWEST_ACTIONS_AN_UPSET // between)
    kinds = STEADY_UPSETS if options.steady else UPSETS
    kinds = [kind for kind in kinds if kind != "offline" or hasattr(window, "set_offline")]
    upsets, befallen = cycle(kinds), Counter()
    try:
        for number, stop in enumerate(stops, 1):
            tab.act(between, stop=stop)
            assert not problems
            if number % len(first_tour) == 0 and options.actions:
                print(f"\n{len(tally)} actions: {window.memory()}", end="", flush=True)
            if number >= len(first_tour) and len(tally) >= actions:
                break
            if number % stops_an_upset == 0:
                befallen[upset := next(upsets)] += 1
                tab.trail.append(f"upset: {upset}")
                getattr(tab, upset)(between)
        tab.act(0)
    except BaseException:
        print("\nThe last actions:", *tab.trail, sep="\n")
        raise
    finally:
        print(f"\n{tally}\nonline moves: {world.opponent.moves_heard()}\nupsets: {dict(befallen)}")
        print(f"while the computer thought: {dict(tab.referee.interruptions.most_common())}")
    assert tally.places() >= {stop.get("part", stop["screen"]) for stop in first_tour}
    assert tally.rule_sets() == set(RULES)
    assert max(tally.threads) > 1
    assert world.opponent.moves_heard()


class Unexpected(list):
    """Chromium logs each attempt to reach a relay that is down."""

    def append(self, problem):
        if "WebSocket connection to 'ws://localhost" not in problem:
            super().append(problem)


@pytest.fixture
def problems():
    found = Unexpected()
    yield found
    assert not found, "\n".join(found)


def test_random_actions_in_chromium(world, new_context, problems, pytestconfig):
    looks = {"reduced_motion": "reduce", "viewport": {"width": WIDTH, "height": HEIGHT}}
    context = new_context(service_workers="allow", **looks)
    click_around(ChromiumWindow(context), world, pytestconfig.option, 105, problems)


def test_random_actions_in_webkit(world, pytestconfig, monkeypatch):
    monkeypatch.setenv("JSC_useSharedArrayBuffer", "1")
    with virtual_display() as display, iphone(display, WIDTH, HEIGHT) as driver:
        click_around(WebKitWindow(driver), world, pytestconfig.option, 30)
