"""The main flows in WebKit."""

import pytest

GAME = """[Black "Tinsley"] [White "Hellman"] [Result "1/2-1/2"]
1. 11-15 23-19 2. 8-11 22-17 1/2-1/2
"""
PIECES = """return Object.fromEntries([...document.querySelectorAll("[data-square][data-piece]")]
    .map(({ dataset }) => [dataset.square, dataset.piece]))"""


def pieces(tab):
    return {int(square): piece for square, piece in tab.driver.execute_script(PIECES).items()}


def test_an_ending_gets_its_exact_verdict_from_the_tables(tab, site):
    tab.open(site + "analyse.html#fen=B:W25,31:BK7,K9")
    tab.find('[data-move="9-14"]', "Win in")


def test_an_endless_search_deepens_and_stops(tab, site):
    tab.open(site + "analyse.html")
    tab.click("button", "Until stopped")
    tab.until(lambda: int(tab.find("[data-depth]").get_attribute("data-depth")) >= 16, "depth")
    tab.find("[aria-busy=true] [data-depth]")
    tab.click("button", "Stop")
    tab.until(lambda: not tab.all("[aria-busy=true] [data-depth]"), "end to the search")
    assert len(tab.all("[data-move]")) == 7


def test_a_game_and_a_comment_survive_a_reload(tab, site):
    tab.open(site)
    for square in 9, 13:
        tab.click(f'[data-square="{square}"]')
    tab.until(lambda: pieces(tab).keys() & range(17, 21), "reply")
    position = pieces(tab)

    tab.click("nav a", "Analyse")
    tab.click('[data-move="11-15"]')
    tab.find('[data-move="23-19"]')
    tab.click("button", "Comment")
    tab.find("textarea:focus").send_keys("Old Faithful")
    tab.find("main", "Old Faithful")
    tab.reload()
    tab.find("main", "Old Faithful")

    tab.click("nav a", "Play")
    tab.until(lambda: pieces(tab) == position, "game")


def test_an_opened_collection_survives_a_reload(tab, site, tmp_path):
    file = tmp_path / "match.pdn"
    file.write_text(GAME * 2)
    tab.open(site + "analyse.html#view=collection")
    tab.pick_file(file)
    tab.find("[data-game]", "Tinsley")
    file.unlink()
    tab.reload()
    tab.find("[data-game]", "Tinsley")


def test_the_site_works_offline(tab, host_site):
    site = host_site()
    tab.open(site.url)
    tab.find("[data-offline=ready]")
    site.stop()
    tab.open(site.url + "analyse.html#fen=W:W6,22,29:B18,K19")
    tab.find('[data-move="22x15"]', "Draw")


@pytest.fixture
def shared_memory(monkeypatch):
    """WebKitGTK lacks it without this switch, even in an isolated page. Other tests meet that."""
    monkeypatch.setenv("JSC_useSharedArrayBuffer", "1")


@pytest.mark.usefixtures("shared_memory")
def test_the_second_visit_searches_on_every_core(tab, site):
    tab.open(site + "analyse.html")
    tab.find("[data-offline=ready]")
    tab.reload()
    cores = tab.driver.execute_script("return navigator.hardwareConcurrency")
    assert int(tab.find("html").get_attribute("data-threads")) >= min(cores, 2)
    tab.click("button", "Until stopped")
    tab.until(lambda: int(tab.find("[data-depth]").get_attribute("data-depth")) >= 20, "depth")


def test_the_tabs_work_when_the_address_has_changed_too_often(tab, site):
    tab.open(site + "analyse.html")
    # As holding down an arrow key in a long game does.
    tab.driver.execute_script("""
        try { for (let i = 0; i < 999; i++) history.replaceState(null, ""); } catch {}
        document.querySelector("[data-tab=play]").click();""")
    tab.find('[data-screen="play"]')
