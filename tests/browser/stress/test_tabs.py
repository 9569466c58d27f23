"""Three tabs edit, reload, die and run out of room, against a model of what was written."""

import re
from random import Random

from playwright.sync_api import expect

from crownhead.notation.pdn import read_records

STEPS = 30
KEEP_THE_WORKER = """window.Worker = class extends Worker {
    constructor(...options) { super(...options); window.worker = this; }
}"""
FAULTS = """self.isFull = %s;
const { put } = IDBObjectStore.prototype, { postMessage: tell } = BroadcastChannel.prototype;
IDBObjectStore.prototype.put = function (...given) {
    if (self.isFull) throw new DOMException("", "QuotaExceededError");
    return put.apply(this, given);
};
// Half of the news goes unheard, as in a tab that the browser has put to sleep.
let news = 0;
BroadcastChannel.prototype.postMessage = function (message) {
    if (news++ %% 2) tell.call(this, message);
};
"""
ANSWERED = """async (screen) => {
    const main = document.querySelector("script[src$='main.js']").src;
    const { isBusy } = await import(new URL("python.js", main));
    while (isBusy(screen) || !document.querySelector(`[data-screen=${screen}]`))
        await new Promise((resume) => setTimeout(resume, 10));
}"""


def notes_in(text):
    return frozenset(re.findall(r"note\d+", text))


class Device:
    def __init__(self, context, site, random):
        self.context, self.site, self.random, self.is_full = context, site, random, False
        self.notes, self.lines, self.deleted = set(), set(), []
        context.add_init_script(KEEP_THE_WORKER)
        context.route("**/shell/store.js", self._with_faults)
        self.tabs = [self.new_tab() for _ in range(3)]

    def _with_faults(self, route):
        body = FAULTS % str(self.is_full).lower() + route.fetch().text()
        route.fulfill(content_type="text/javascript", body=body)

    def new_tab(self):
        page = self.context.new_page()
        page.goto(f"{self.site}index.html#mode=two")
        page.evaluate(ANSWERED, "play")
        return page

    def show(self, page, screen):
        page.locator(f"[data-tab={screen}]").click()
        page.evaluate(ANSWERED, screen)

    def move(self, page):
        self.show(page, "play")
        for squares in ":is(.movable, .forced)", ".target", ".target":
            page.evaluate(
                "([squares, choice]) => { const all = document.querySelectorAll(squares);"
                " all[choice % all.length]?.click() }",
                [f"[data-square]{squares}", self.random.randrange(99)],
            )
        page.evaluate(ANSWERED, "play")
        self.lines.add(tuple(page.locator("[data-ply]").all_inner_texts()))

    def comment(self, page):
        self.show(page, "analyse")
        self.notes.add(note := f"note{len(self.notes)}")
        page.get_by_role("button", name="Comment").evaluate("(button) => button.click()")
        page.get_by_role("textbox", name="Comment").evaluate(
            "(box, note) => { box.value += note; box.dispatchEvent(new Event('input')) }",
            f" {note}",
        )
        page.evaluate(ANSWERED, "analyse")

    def shelf(self, page, name):
        self.show(page, "library")
        page.locator(f"[data-shelf={name}]").click()
        expect(page.locator(f"[data-shelf={name}]")).to_have_attribute("aria-current", "true")
        page.evaluate(ANSWERED, "library")
        return page.locator("[data-record]")

    def exported(self, page):
        with page.expect_download() as download:
            page.get_by_role("button", name="Export PDN").click()
        return list(read_records(download.value.path()))

    def reopen(self, page):
        if (studies := self.shelf(page, "studies")).count():
            studies.nth(self.random.randrange(studies.count())).locator("strong").click()
            page.evaluate(ANSWERED, "analyse")

    def delete(self, page):
        if (studies := self.shelf(page, "studies")).count():
            studies.last.get_by_role("checkbox").check()
            self.deleted += [notes_in(record.movetext) for record in self.exported(page)]
            page.get_by_role("button", name="Delete", exact=True).click()
            page.evaluate(ANSWERED, "library")

    def reload(self, page):
        page.reload()

    def kill(self, page):
        page.wait_for_selector("[data-engine=ready]")
        with page.expect_worker():
            page.evaluate("worker.terminate()")

    def toggle_quota(self, _):
        self.is_full = not self.is_full
        for page in self.tabs:
            page.wait_for_selector("[data-engine=ready]")
            page.workers[-1].evaluate("(isFull) => { self.isFull = isFull }", self.is_full)

    def everything_on(self, page, shelf):
        if not self.shelf(page, shelf).count():
            return []
        page.get_by_label("Select all").check()
        return self.exported(page)


def test_nothing_is_lost_and_nothing_comes_back(context, site, pytestconfig):
    random = Random(pytestconfig.getoption("seed"))
    device = Device(context, site, random)
    actions = ["move", "move", "comment", "comment", "comment"] * 2
    actions += "reopen", "delete", "reload", "kill", "toggle_quota"
    for action in random.sample(actions * (STEPS // len(actions)), STEPS):
        getattr(device, action)(random.choice(device.tabs))

    # The tabs close with whatever they could not store, and a new one finds it.
    for page in device.tabs:
        page.close()
    device.is_full = False
    page = device.new_tab()
    page.wait_for_function("() => !Object.keys(localStorage).join().includes('journal')")
    games = [tuple(map(str, each.game.moves)) for each in device.everything_on(page, "games")]
    assert not [line for line in device.lines if line not in (game[: len(line)] for game in games)]
    studies = [notes_in(each.movetext) for each in device.everything_on(page, "studies")]
    assert not [notes for notes in studies if any(notes <= gone for gone in device.deleted)]
    assert device.notes == set().union(*studies, *device.deleted)
