"""One page and one worker for every screen, and what happens when either is in trouble."""

import json
import re

from playwright.sync_api import expect

PLAYED = ".analyse-tree"
DIE_AFTER_AN_ANSWER = """window.Worker = class extends Worker {
    constructor(...options) {
        super(...options);
        this.addEventListener("message", ({ data }) => {
            if (!window.isDoomed || JSON.parse(data).type !== "answer") return;
            window.isDoomed = false;
            this.terminate();
        });
    }
}"""
OVERHEAR_INTENTS = """window.intents = [];
window.Worker = class extends Worker {
    postMessage(message) {
        if (message.text) intents.push(JSON.parse(message.text).intent);
        super.postMessage(message);
    }
}"""
ASK_WHEN_READY = """async () => {
    const shell = document.querySelector("script[src$='main.js']").src;
    const { connect, python } = await import(new URL("python.js", shell));
    const ask = ({ detail }) => detail.state === "ready" && connect("analyse").send("set_up");
    python.addEventListener("status", ask);
}"""


def test_going_between_screens_never_boots_python_again(page, site):
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    page.goto(f"{site}analyse.html")
    page.locator('[data-move="11-15"]').click()
    for name, entrance in ("Learn", "learn"), ("Play", "index"), ("Analyse", "analyse"):
        page.get_by_role("navigation", name="Sections").get_by_role("link", name=name).click()
        expect(page).to_have_title(f"{name} · Crownhead")
        assert page.url.startswith(f"{site}{entrance}.html")
    expect(page.locator(PLAYED)).to_have_text("1.11-15")
    page.go_back()
    expect(page).to_have_title("Play · Crownhead")
    assert len(workers) == 1


def test_a_dead_worker_is_replaced_with_nothing_lost(page, site):
    page.goto(f"{site}analyse.html")
    page.locator('[data-move="11-15"]').click()
    expect(page.locator('[data-move="23-19"]')).to_be_visible()
    with page.expect_worker():
        page.workers[0].evaluate("setTimeout(close)")
    for number in 23, 19:
        page.locator(f'[data-square="{number}"]').click()
    expect(page.locator(PLAYED)).to_have_text("1.11-1523-19")
    expect(page.locator('[data-move="8-11"]')).to_be_visible()


def test_what_is_asked_as_a_new_worker_gets_ready_is_sent_once(page, site):
    page.add_init_script(OVERHEAR_INTENTS)
    page.goto(f"{site}analyse.html")
    expect(page.locator("[data-move]")).to_have_count(7)
    page.evaluate(ASK_WHEN_READY)
    page.workers[0].evaluate("setTimeout(close)")
    page.wait_for_function("() => intents.includes('set_up')")
    assert page.evaluate("intents").count("set_up") == 1


def test_an_engine_that_cannot_load_says_why_and_can_be_retried(page, site, problems):
    page.context.route("**/*.wasm", lambda route: route.fulfill(status=503), times=1)
    page.goto(f"{site}analyse.html")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("could not run: .*503"))
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("[data-move]")).to_have_count(7)
    problems[:] = [problem for problem in problems if "503" not in problem]


def test_a_page_opened_as_a_file_says_that_it_needs_a_server(page, host_site, problems):
    page.goto((host_site().directory / "index.html").as_uri())
    expect(page.get_by_text("opened as a file")).to_be_visible()
    problems.clear()  # The browser complains of each module that it will not load.


def test_work_from_a_newer_version_is_set_aside(page, site):
    newer = json.dumps({"version": 99, "state": "precious"})
    page.add_init_script(f"localStorage['crownhead.state.analyse'] = {newer!r}")
    page.goto(f"{site}analyse.html")
    expect(page.get_by_role("alert")).to_contain_text("newer version")
    expect(page.locator("[data-move]")).to_have_count(7)
    assert newer in page.evaluate("Object.values(localStorage)")


def test_words_follow_the_language_and_the_colours(new_context, site, check_accessibility):
    page = new_context(locale="ja-JP", color_scheme="dark").new_page()
    page.goto(f"{site}analyse.html#fen=W:W29:B22,25")
    result = page.locator("[data-result]")
    expect(result).to_contain_text("黒の勝ち")
    check_accessibility(page)
    page.get_by_role("button", name="設定").click()
    page.get_by_role("button", name="English").click()
    page.get_by_role("button", name="Tournament").click()
    expect(result).to_have_text("Red wins: White cannot move.")
    check_accessibility(page)
    page.reload()
    expect(page.locator('[data-square="29"]')).to_have_accessible_name("29, White man")


def test_a_worker_that_dies_between_two_quick_clicks_keeps_the_first(page, site):
    page.add_init_script(DIE_AFTER_AN_ANSWER)
    page.goto(f"{site}analyse.html")
    expect(page.locator("[data-move]")).to_have_count(7)
    with page.expect_worker():
        page.evaluate("""() => {
            window.isDoomed = true;
            document.querySelector('[data-move="11-15"]').click();
            document.querySelector('[data-move="9-13"]').click();
        }""")
    expect(page.locator('[data-move="23-19"]')).to_be_visible()
    expect(page.locator(PLAYED)).to_have_text("1.11-15")


def test_saved_work_outlives_a_screen_whose_code_did_not_come(page, site, problems):
    page.goto(f"{site}analyse.html")
    page.locator('[data-move="11-15"]').click()
    expect(page.locator(PLAYED)).to_have_text("1.11-15")
    page.get_by_role("button", name="Review").click()
    expect(page.locator("[data-ply]")).to_have_text("11-15")
    page.evaluate("history.replaceState(null, '', '#view=review')")
    page.context.route("**/python/pdn.*", lambda route: route.fulfill(status=503), times=1)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("503")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("[data-ply]")).to_have_text("11-15")
    problems[:] = [problem for problem in problems if "503" not in problem]


def test_the_calculators_undo_pressed_during_a_game_does_not_stop_the_computer(page, site):
    page.goto(f"{site}analyse.html")
    page.locator('[data-move="11-15"]').click()
    page.get_by_role("button", name="Delete from here").click()
    page.get_by_role("button", name="Play from here").click()
    expect(page.locator("[data-screen=play] .movable")).to_have_count(4)
    page.locator(".notice").get_by_role("button", name="Undo").click()
    for number in 9, 13:
        page.locator(f'[data-square="{number}"]').click()
    expect(page.locator("[data-ply]")).to_have_count(2)
    page.locator("[data-tab=analyse]").click()
    expect(page.locator(PLAYED)).to_have_text("1.11-15")
