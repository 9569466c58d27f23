"""A worker's stack, under the baseline compiler that a browser starts with."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

MEASURING = Path(__file__).with_name("stack.py").read_text(encoding="utf-8")
WITH_PROBCUT = 1.1
"""Its shallow searches nest at most five deep, each adding two frames to the 128."""
JUMP_HOPS, MOST_HOPS = 16, 20
"""The measured jump is scaled to the longest possible, as the exchange already has been."""


@pytest.fixture
def page(launch_browser, browser_type_launch_args):
    args = [*browser_type_launch_args["args"], "--js-flags=--liftoff-only"]
    with launch_browser(args=args) as browser:
        yield browser.new_page(locale="en", service_workers="block")


@pytest.mark.usefixtures("browser_name")
@pytest.mark.parametrize("rules", ["english", "casual", "international"])
def test_the_deepest_recursion_leaves_half_the_stack(page, python_in, rules):
    answer = python_in(page)(MEASURING + f"measure({rules!r})")
    assert "error" not in answer, answer["error"]
    shares = json.loads(answer["value"])
    print(shares)
    assert all(share > 0.002 for share in shares.values())
    # A search or a proof may end in the longest exchange, and that in the longest jump.
    captures = shares["exchange"] + shares["jump"] * MOST_HOPS / JUMP_HOPS
    assert max(shares["search"] * WITH_PROBCUT, shares["proof"]) + captures < 0.5


@pytest.mark.usefixtures("browser_name")
def test_a_classic_search_runs_to_its_last_depth(page, site):
    page.goto(site + "analyse.html#fen=W:W6,22,29:B18,K19")
    page.get_by_role("button", name="Classic").click()
    expect(page.locator("[data-depth]")).to_have_attribute("data-depth", "100")
