import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.mark.main_flow
def test_a_game_goes_on_through_a_reload_and_a_killed_relay(relay, visit, check_accessibility):
    relay.start()
    host = visit("mode=room&clock=30+0")
    friend = visit(host.invitation())
    host.move(11, 15)
    friend.move(22, 18)
    expect(host.square(18)).to_have_attribute("data-piece", "w")
    assert friend.side_at_bottom() == "white"
    expect(host.page.get_by_role("button", name=re.compile("Hint|Undo|Analyse"))).to_have_count(0)
    check_accessibility(host.page)

    friend.page.reload()
    expect(friend.square(18)).to_have_attribute("data-piece", "w")
    relay.kill()
    host.connection("reconnecting")
    host.move(15, 22)
    relay.start()
    friend.move(25, 18)
    expect(host.page.locator(".move-list")).to_contain_text(re.compile("15x22.*25x18"))

    host.press("Offer draw")
    friend.press("Decline")
    expect(host.page.get_by_role("button", name="Offer draw")).to_be_enabled()
    friend.press("Offer draw")
    host.press("Accept")
    friend.result("1/2-1/2")
    host.press("Rematch")
    friend.press("Accept")
    friend.move(9, 13)
    expect(host.square(13)).to_have_attribute("data-piece", "b")
    assert host.side_at_bottom() == "white"

    host.page.evaluate("location.hash = 'mode=random'")
    host.sees("Leaving resigns this game")
    host.press("Cancel")
    expect(host.square(13)).to_have_attribute("data-piece", "b")

    host.page.get_by_role("link", name="Analyse").click()
    host.sees("Leaving resigns this game")
    host.press("Resign")
    friend.result("1-0")
    friend.press("Analyse")
    expect(friend.page.locator("[data-move]").first).to_be_visible()
    expect(friend.square(13)).to_have_attribute("data-piece", "b")


def test_a_host_who_is_cut_off_before_python_has_loaded_returns_to_the_room(
    relay, online_site, visit
):
    relay.start()
    host = visit("about:blank")
    workers, sockets = [], []
    host.page.route("**/shell/worker.js", lambda route: workers.append(route))
    host.page.on("websocket", lambda socket: sockets.append(socket.url))
    host.page.goto(online_site.url + "index.html#mode=room")
    invitation = host.invitation()
    relay.kill()
    host.connection("reconnecting")
    relay.start()
    host.connection("connected")
    assert len(set(sockets)) == len(sockets) > 1  # Or Firefox would delay them.

    friend = visit(invitation)
    expect(host.page.get_by_role("button", name="Resign")).to_be_visible()
    (worker,) = workers
    worker.continue_()
    host.move(11, 15)
    expect(friend.square(15)).to_have_attribute("data-piece", "b")


def test_a_seat_is_regained_once_the_relay_can_store_again(relay, visit):
    relay.start()
    host = visit("mode=room")
    host.invitation()
    with closing(sqlite3.connect(relay.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        host.page.reload()
        host.connection("reconnecting")
    expect(host.page.locator(".online-id")).to_be_visible()


def test_a_typed_id_joins_a_room_on_the_hosts_latest_terms(relay, visit, check_accessibility):
    relay.start()
    host = visit("mode=room")
    address = host.invitation()
    host.press("10\u00d710")
    expect(host.square(50)).to_be_visible()
    host.page.get_by_label("Clock").select_option("30+0")
    expect(host.page.locator(".game-clock").first).to_have_text("30:00")
    assert host.page.url == address
    check_accessibility(host.page)

    friend = visit("mode=room&room=WRONG", locale="ja", **PHONE)
    friend.sees("そのルームは存在しないか")
    friend.fill("友だちのルームIDを入力", host.page.locator(".online-id").inner_text().lower())
    host.move(17, 22)
    friend.sees("あなたの番です")
    friend.page.close()
    host.press("Claim the win")
    host.result("1-0")


def test_a_search_can_be_cancelled_and_a_match_lost_on_time(relay, visit):
    relay.start()
    first = visit("mode=random&clock=0.05+0")
    first.page.wait_for_selector("html[data-engine=ready]")
    relay.wait_for_connections(1)
    first.press("Cancel")
    relay.wait_for_connections(0)
    second = visit("mode=random&clock=0.05+0")
    second.page.wait_for_selector("html[data-engine=ready]")
    second.sees("Looking for an opponent")
    first.page.go_back()
    assert first.invitation() == second.invitation()
    first.result("0-1")
    second.sees("ran out of time")


def test_an_old_page_is_told_to_update(relay, online_site, new_context):
    relay.start()
    page = new_context().new_page()

    def older(route):
        source = route.fetch()
        route.fulfill(
            response=source, body=re.sub(r"PROTOCOL = \d+", "PROTOCOL = 0", source.text())
        )

    page.route("**/online/connection.js", older)
    page.goto(online_site.url + "index.html#mode=room")
    expect(page.get_by_role("status").filter(has_text="out of date")).to_be_visible()
    expect(page.get_by_role("button", name="Update")).to_be_visible()


def test_a_site_without_a_relay_offers_no_online_play(site, page):
    page.goto(site + "index.html#mode=room")
    expect(page.get_by_text("This site has no relay")).to_be_visible()
    page.get_by_role("main").get_by_role("link", name="Play").click()
    expect(page.locator("[data-square]").first).to_be_visible()
    expect(page.get_by_role("link", name="Play a friend")).to_have_count(0)
