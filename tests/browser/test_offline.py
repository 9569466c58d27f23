"""After one visit the site needs no server, and it moves from version to version as a whole."""

import re
from itertools import filterfalse

import pytest
from playwright.sync_api import expect

FORCED_JUMP = "analyse.html#fen=W:W6,22,29:B18,K19"
OTHER_RULES = re.compile("casual|international|brazilian|russian")
INSTALL_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing;
  await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  return worker.state;
}"""


@pytest.fixture
def context(new_context):
    return new_context(service_workers="allow")


@pytest.fixture
def visited(host_site, page):
    site = host_site()
    page.goto(site.url + "#mode=two")
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    return site


def edition(page):
    expect(page.locator("html")).to_have_attribute("data-engine", "ready")
    value = page.evaluate(
        "getComputedStyle(document.documentElement).getPropertyValue('--edition')"
    )
    return value.strip() or "first"


def play(page, origin, target):
    page.locator(f'[data-square="{origin}"]').click()
    page.locator(f'[data-square="{target}"]').click()
    expect(page.locator(f'[data-square="{target}"][data-piece]')).to_be_visible()


@pytest.mark.main_flow
def test_after_one_visit_everything_local_works_without_the_server(visited, page):
    visited.stop()
    files = set((visited.directory / ".crownhead-files").read_text().split())
    files = set(filterfalse(OTHER_RULES.search, files))
    assert not any(map(OTHER_RULES.search, visited.requests))
    fetch_all = "(files) => Promise.all(files.map(async (file) => (await fetch(file)).blob()))"
    page.evaluate(fetch_all, list(files - {"service-worker.js"}))
    page.goto(visited.url + FORCED_JUMP)
    expect(page.locator('[data-move="22x15"]')).to_contain_text("draw", ignore_case=True)
    page.evaluate("""localStorage["crownhead.preference.1.language"] = '"ja"'""")
    page.goto(visited.url + "index.html#mode=cpu&level=master&size=10")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    play(page, 17, 22)
    white_at_home = ", ".join(f'[data-square="{square}"][data-piece]' for square in range(31, 36))
    expect(page.locator(white_at_home)).to_have_count(4)
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")


def test_the_app_is_installable(site, page):
    page.goto(site + "learn.html")
    session = page.context.new_cdp_session(page)
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    assert not session.send("Page.getAppManifest")["errors"]


def test_an_update_downloads_only_what_changed_and_waits_to_be_asked(visited, page, publish_update):
    play(page, 11, 15)
    publish_update(visited)
    assert page.evaluate(INSTALL_UPDATE) == "installed"
    changed = {"service-worker.js", "index.html", "analyse.html", "embed.html", "learn.html"}
    assert set(visited.requests) - changed == {visited.code + "styles/base.css"}

    play(page, 22, 18)
    page.get_by_role("link", name="Learn").click()  # Its modules are gone from the server.
    expect(page.get_by_role("heading", name="Questions")).to_be_visible()
    page.go_back()
    assert edition(page) == "first"

    with page.context.new_page() as other:
        other.goto(visited.url + "analyse.html?embed")
        page.get_by_role("button", name="Reload").click()
        expect(page.get_by_text("other tabs")).to_be_visible()
    page.reload()
    assert edition(page) == "first"

    # Chromium lets a new service worker take over only once the old one is idle.
    expect(page.locator("html")).to_have_attribute("data-engine", "ready")
    visited.stop()
    with page.expect_event("load"):
        page.get_by_role("button", name="Reload").click()
    assert edition(page) == "second"
    expect(page.locator('[data-square="18"]')).to_have_attribute("data-piece", "w")


def test_a_rule_set_is_kept_from_when_it_is_chosen_and_across_an_update(
    visited, page, publish_update, problems
):
    page.goto(visited.url + "index.html#mode=two&rules=russian")
    expect(page.locator(".rules-label")).to_contain_text("Russian")
    play(page, 22, 18)
    # Only Python offers the reply, and the rules are kept from its first view on.
    expect(page.locator(".movable[data-piece=b]").first).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    fetched = {found[0] for found in map(OTHER_RULES.search, visited.requests) if found}
    assert fetched == {"russian"}
    publish_update(visited)
    assert page.evaluate(INSTALL_UPDATE) == "installed"
    visited.stop()
    with page.expect_event("load"):
        page.get_by_role("button", name="Reload").click()
    assert edition(page) == "second"

    page.goto(visited.url + "analyse.html#rules=russian&fen=W:WKa1,Kc1:Bh8,Ka5")
    expect(page.locator("[data-move]").first).to_contain_text("draw", ignore_case=True)
    assert not problems
    page.goto(visited.url + "analyse.html#rules=international")
    expect(page.get_by_role("alert")).to_contain_text("not on this device")
    expect(page.locator("[data-move]")).to_have_count(9)
    problems.clear()


def test_half_an_update_changes_nothing(visited, page, publish_update, problems):
    publish_update(visited)
    (visited.directory / visited.code / "styles" / "base.css").write_text("cut short")
    assert page.evaluate(INSTALL_UPDATE) == "redundant"
    problems.clear()
    visited.stop()
    page.reload()
    assert edition(page) == "first"
