"""The calculator's list of moves, whose order changes as the search deepens."""

from playwright.sync_api import expect

LIST = """async (code) => {
  const { lineList } = await import(`./${code}analyse/lines.js`);
  window.played = [];
  const list = lineList({ onplay: (move) => played.push(move), onpoint() {} });
  document.body.replaceChildren(list.element);
  window.rank = (moves) => list.draw(moves.map((move) => ({ move, score: 0, pv: [] })), 3);
}"""


def test_a_move_that_is_pressed_as_the_order_changes_is_played(page, host_site):
    site = host_site()
    page.goto(site.url + "analyse.html")
    expect(page.locator("[data-move]")).to_have_count(7)
    page.evaluate(LIST, site.code)
    page.evaluate("rank(['11-15', '9-14', '10-15'])")
    page.locator('[data-move="11-15"]').hover()
    page.mouse.down()
    page.evaluate("rank(['9-14', '11-15', '10-15'])")
    page.mouse.up()
    assert page.evaluate("played") == ["11-15"]
    expect(page.locator("[data-move] strong")).to_have_text(["9-14", "11-15", "10-15"])
