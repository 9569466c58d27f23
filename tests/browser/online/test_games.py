import re

import httpx2
import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SHORT_PHONE = PHONE | {"viewport": {"width": 375, "height": 553}}
IS_UNCOVERED = """(element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const at = (y) => document.elementFromPoint((left + right) / 2, y);
    return element.contains(at(top + 1)) && element.contains(at(bottom - 1));
}"""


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
    host.move(22, 18)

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


def test_a_short_phone_has_in_view_whatever_needs_attention(relay, visit, check_accessibility):
    relay.start()
    host = visit("mode=room&rules=russian&clock=30+0", **SHORT_PHONE)
    room = host.invitation().partition("&room=")[2][:8]

    def on_screen(element):
        host.page.wait_for_function(IS_UNCOVERED, arg=element.element_handle())
        return element

    def button(name):
        return on_screen(host.page.get_by_role("button", name=name, exact=True))

    button("Join")
    host.fill("Have a friend\u2019s room ID?", "BBBB-BBBB")
    host.sees("There is no such room")
    button("Join")
    friend = visit(f"mode=room&room={room}")
    friend.sees("Kings fly")
    friend.page.get_by_role("link", name="Join the game").click()
    host.sees("Your move")
    on_screen(host.page.locator(".rules-label"))
    host.move(22, 18)
    friend.move(11, 16)
    host.press("Offer draw")
    friend.press("Decline")
    friend.press("Offer draw")
    news = host.page.locator(".notice", has_text="declin").bounding_box()
    assert news["y"] + news["height"] < button("Decline").bounding_box()["y"]
    check_accessibility(host.page)
    button("Decline").tap()
    friend.resign()
    on_screen(host.page.locator('[data-result="1-0"]'))
    friend.press("Rematch")
    button("Accept").tap()
    friend.sees("Your move")
    on_screen(clock_of(host, "white"))
    friend.page.close()
    on_screen(host.page.locator(".online-notice", has_text="is not here yet"))
    relay.kill()
    on_screen(host.page.get_by_text("Reconnecting"))


def test_a_host_has_the_rooms_id_before_python_has_loaded(relay, visit):
    relay.start()
    host, held = visit("about:blank"), []
    host.page.context.route("**/pyodide.asm.wasm", lambda route: held.append(route))
    host.go("mode=room&rules=international")
    address = host.invitation()
    shown_id = host.page.locator(".online-id")
    expect(shown_id).to_contain_text(address[-4:])
    while not held:
        host.page.wait_for_timeout(50)
    held[0].continue_()
    host.connection("connected")
    expect(host.page.get_by_label("Clock")).to_be_visible()
    expect(shown_id).to_contain_text(address[-4:])
    assert httpx2.get(f"{relay.url}/health").json()["rooms"] == 1


def test_a_move_made_behind_the_question_turns_no_calling_off_into_a_loss(relay, visit):
    relay.start()
    host = visit("mode=room")
    friend = visit(host.invitation())
    host.move(11, 15)
    host.press("Call off")
    friend.move(23, 19)
    expect(host.square(19)).to_have_attribute("data-piece", "w")
    host.press("Call off")
    host.sees("the game was not called off")

    host.resign()
    host.press("Rematch")
    friend.press("Accept")
    friend.move(11, 15)
    friend.page.get_by_role("link", name="Learn").click()
    friend.sees("Leaving calls off this game")
    host.move(23, 19)
    expect(friend.square(19)).to_have_attribute("data-piece", "w")
    friend.press("Call off")
    friend.sees("Leaving resigns this game")
    friend.press("Cancel")
    friend.move(8, 11)
    host.sees("Your move")


def clock_of(player, side):
    return player.page.locator(f'.seat:has([data-side="{side}"]) .game-clock')


def test_a_game_that_starts_on_another_screen_waits_and_leads_back(
    relay, visit, check_accessibility
):
    relay.start()
    host = visit("mode=room&clock=1+0")
    invitation = host.invitation()
    host.page.get_by_role("link", name="Learn").click()
    friend = visit(invitation)
    host.sees("Your online game has started.")
    friend.sees("Your opponent is not here yet.")
    check_accessibility(host.page)

    host.page.reload()
    host.sees("Your online game is in progress.")
    expect(clock_of(friend, "black")).to_have_text("1:00")
    host.page.get_by_role("link", name="Back to the game").click()
    expect(clock_of(friend, "black")).to_contain_text("0:5")
    expect(host.page.get_by_text("Your online game")).to_have_count(0)

    host.press("Call off")
    host.page.get_by_role("dialog").get_by_role("button", name="Call off").click()
    friend.result("*")
    expect(friend.page.get_by_role("heading", name="Called off")).to_be_visible()


def test_a_player_who_is_cut_off_sees_the_clock_run_and_is_asked_before_leaving(relay, visit):
    relay.start()
    host = visit("about:blank")
    sockets = []
    host.page.on("websocket", lambda socket: sockets.append(socket.url))
    host.go("mode=room&clock=30+0")
    friend = visit(host.invitation())
    host.move(11, 15)
    friend.move(23, 19)
    expect(host.square(19)).to_have_attribute("data-piece", "w")
    host.page.workers[0].evaluate("setTimeout(close)")
    relay.wait_for_connections(1)
    relay.wait_for_connections(2)
    host.sees("Your move")
    relay.kill()
    host.connection("reconnecting")
    expect(clock_of(host, "black")).not_to_have_text(clock_of(host, "black").inner_text())

    host.page.get_by_role("link", name="Learn").click()
    host.sees("The game goes on without you")
    host.press("Leave")
    host.sees("Your online game is in progress.")
    relay.start()
    friend.connection("connected")
    friend.resign()
    host.sees("You won your online game.")
    expect(host.page.get_by_text("is in progress")).to_have_count(0)
    assert len(set(sockets)) == len(sockets) > 1  # Or Firefox would delay them.


def test_only_online_play_contacts_the_relay_and_no_account_is_offered_without_sign_in(
    relay, online_site, visit
):
    relay.start()
    player = visit("about:blank")
    contacts = []
    player.page.on("websocket", lambda socket: contacts.append(socket.url))
    player.page.context.on("request", lambda request: contacts.append(request.url))
    player.go("")
    player.page.wait_for_selector("html[data-engine=ready]")
    assert not [url for url in contacts if re.search("localhost|/online[.]|/services[.]", url)]

    player.page.get_by_role("link", name="Random match").click()
    player.connection("connected")
    expect(player.page.get_by_role("link", name="Account")).to_have_count(0)
    player.press("Cancel")
    expect(player.page.get_by_role("link", name="Play a friend")).to_be_visible()
    expect(player.page.get_by_role("link", name="Account")).to_have_count(0)


def test_a_pasted_link_joins_a_room_on_the_hosts_latest_terms(relay, visit, check_accessibility):
    relay.start()
    host = visit("mode=room")
    address = host.invitation()
    host.press("10\u00d710")
    expect(host.square(50)).to_be_visible()
    host.page.get_by_label("Clock").select_option("30+0")
    expect(host.page.locator(".game-clock").first).to_have_text("30:00")
    assert host.page.url == address
    host.fill("Have a friend\u2019s room ID?", "BBBB-BBBB")
    host.sees("There is no such room")
    check_accessibility(host.page)

    friend = visit("mode=room&room=WRONG", locale="ja", **PHONE)
    friend.sees("そのルームは存在しないか")
    friend.fill("友だちのルームIDを入力", address)
    host.move(17, 22)
    friend.sees("あなたの番です")
    friend.move(34, 29)
    expect(host.square(29)).to_have_attribute("data-piece", "w")
    friend.page.close()
    host.press("Claim the win")
    host.result("1-0")


def test_a_search_can_be_cancelled_and_a_match_that_nobody_began_is_called_off(relay, visit):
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
    first.result("*")
    second.sees("counts for neither")


def test_an_old_page_is_told_to_update(relay, online_site, new_context):
    relay.start()
    page = new_context().new_page()
    page.add_init_script("""const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            send.call(this, JSON.stringify({ ...JSON.parse(text), protocol: 0 }));
        }""")
    page.goto(online_site.url + "index.html#mode=room")
    expect(page.get_by_role("status").filter(has_text="out of date")).to_be_visible()
    expect(page.get_by_role("button", name="Update")).to_be_visible()


def test_a_site_that_the_relay_refuses_can_try_again_once_it_is_allowed(relay, visit):
    allowed, relay.options[-1] = relay.options[-1], "https://example.org"
    relay.start()
    host = visit("mode=room&rules=international&clock=5%2B3")
    host.sees("Online play is not available")
    host.sees(f"needs to allow {allowed}")
    relay.kill()
    relay.options[-1] = allowed
    relay.start()
    host.press("Try again")
    host.sees("Waiting for your friend")
    expect(host.page.locator(".online-rules")).to_contain_text(re.compile("International.*5"))
    host.page.locator(".rules-label").click()
    host.press(re.compile("Shashki"))
    expect(host.page.locator(".online-rules")).to_contain_text("Russian")


def test_a_site_without_a_relay_offers_no_online_play(site, page):
    page.goto(site + "index.html#mode=room")
    expect(page.get_by_text("This site has no relay")).to_be_visible()
    page.get_by_role("main").get_by_role("link", name="Play").click()
    expect(page.locator("[data-square]").first).to_be_visible()
    expect(page.get_by_role("link", name="Play a friend")).to_have_count(0)
