"""From a picture to an answer, in the page."""

from io import BytesIO

import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

EIGHT = "......../......../.d...d../..l...../......../l...D.../...l..../........"
PIECES = {"9": "b", "11": "b", "14": "w", "21": "w", "23": "B", "26": "w"}
TEN = "/".join([".d.d......", *["." * 10] * 8, "l.l......."])
SEND = """([kind, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "board.png", { type: "image/png" }));
  const event = new Event(kind, { bubbles: true, cancelable: true });
  document.body.dispatchEvent(Object.assign(event, { clipboardData: data, dataTransfer: data }));
}"""

BLOCK = 1 << 20
NOTE_LARGEST_READ = """() => {
  const { arrayBuffer } = Blob.prototype;
  Blob.prototype.arrayBuffer = function () {
    window.largestRead = Math.max(window.largestRead ?? 0, this.size);
    return arrayBuffer.call(this);
  };
}"""


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def pick(page, button, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button, exact=True).click()
    chooser.value.set_files({"name": "board.png", "mimeType": "image/png", "buffer": content})


def pieces(page):
    squares = page.locator("[data-square][data-piece]")
    return dict(squares.evaluate_all("all => all.map(({dataset: d}) => [d.square, d.piece])"))


@pytest.mark.main_flow
def test_a_picture_becomes_an_answer(host_site, new_context, screenshot, check_accessibility):
    site, page = host_site(), new_context(viewport={"width": 375, "height": 553}).new_page()
    page.goto(site.url + "analyse.html")
    expect(page.locator("[data-move]").first).to_be_visible()
    assert [path for path in site.requests if "picture" in path] == [site.code + "picture/tools.js"]

    # Four taps, from a photo that was taken with the phone on its side.
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    page.get_by_role("button", name="Set up").click()
    pick(page, "Picture", saved(screenshot(EIGHT).rotate(90, expand=True), "JPEG", exif=exif))
    expect(page.get_by_role("button", name="Adjust corners")).to_be_in_viewport()
    assert pieces(page) == PIECES
    page.get_by_role("button", name="Done").click()
    expect(page.locator('[data-move="26x19"]')).to_be_visible()
    expect(page.get_by_text("Best move for White")).to_be_visible()
    expect(page.locator(".analyse-query")).to_be_hidden()
    fetched = {path for path in site.requests if "picture" in path}
    assert sum((site.directory / path).stat().st_size for path in fetched) < 300_000

    # A bad file loses nothing.
    thumbnail = saved(Image.new("RGB", (8, 8)), "JPEG")  # It has an end mark of its own.
    wholes = [saved(screenshot(TEN).reduce(6), kind) for kind in ("PNG", "GIF", "BMP")]
    for whole in *wholes, saved(screenshot(TEN), "JPEG", comment=thumbnail):
        page.evaluate(SEND, ["drop", list(whole[: len(whole) * 9 // 10])])
        refusal = page.get_by_role("alert").filter(has_text="its end is missing")
        expect(refusal).to_be_in_viewport()
        refusal.get_by_role("button", name="Close").click()
    assert pieces(page) == PIECES

    page.evaluate(SEND, ["paste", list(saved(screenshot(TEN)))])
    expect(page.get_by_role("button", name="International")).to_be_in_viewport()
    assert pieces(page) == {"1": "b", "2": "b", "46": "w", "47": "w"}

    page.evaluate(SEND, ["drop", list(saved(Image.new("RGB", (300, 200)), "GIF"))])
    expect(page.get_by_text("No board was found")).to_be_in_viewport()
    check_accessibility(page)
    page.get_by_role("button", name="Read the board").click()
    expect(page.get_by_role("dialog")).to_contain_text("No 8×8 or 10×10 board has those corners")  # noqa: RUF001
    page.keyboard.press("Escape")
    expect(page.get_by_text("has those corners")).to_have_count(0, timeout=3000)


def test_a_large_picture_is_checked_a_block_at_a_time(site, page, screenshot):
    page.goto(site + "analyse.html")
    page.evaluate(NOTE_LARGEST_READ)
    page.get_by_role("button", name="Set up").click()
    # A phone's photo may have megabytes of notes before its pixels, and a video after them.
    photo, note = saved(screenshot(EIGHT), "JPEG"), b"\xff\xfe\xff\xff\xff\xd9".ljust(65537)
    whole = photo[:2] + note * 20 + photo[2:]
    video = bytes(BLOCK - 1)  # So the end mark lies across two blocks.
    pick(page, "Picture", whole[:-99] + video)
    expect(page.get_by_role("alert")).to_contain_text("its end is missing")
    pick(page, "Picture", whole + video)
    expect(page.get_by_role("button", name="Adjust corners")).to_be_visible()
    assert pieces(page) == PIECES
    assert page.evaluate("largestRead") == BLOCK


def test_corners_are_dragged_onto_the_board_that_is_meant(site, page, screenshot):
    both = Image.new("RGB", (1500, 700))
    both.paste(screenshot(TEN).resize((540, 420)), (900, 140))
    both.paste(screenshot(EIGHT))
    page.goto(site + "index.html")
    expect(page.locator("html")).to_have_attribute("data-engine", "ready")
    page.evaluate(SEND, ["drop", list(saved(both))])
    page.get_by_role("button", name="Adjust corners").click()
    assert pieces(page) == PIECES
    box = page.locator("dialog canvas").bounding_box()
    corners = {"Top right": (1320, 176), "Bottom right": (1320, 536)}
    for name, (x, y) in (corners | {"Top left": (960, 176), "Bottom left": (960, 536)}).items():
        page.get_by_role("button", name=name).hover()
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"] * x / 1500, box["y"] + box["height"] * y / 700)
        page.mouse.up()
    page.get_by_role("button", name="Read the board").click()
    expect(page.locator('[data-square="47"]')).to_have_attribute("data-piece", "w")


def test_done_stays_on_the_smallest_phone_under_a_question(site, page, screenshot):
    page.set_viewport_size({"width": 320, "height": 553})
    page.goto(site + "analyse.html#edit=1")
    pick(page, "Picture", saved(screenshot(".l......" + EIGHT[8:])))
    expect(page.locator(".analyse-query button").first).to_have_text("Make it a king")
    done = page.get_by_role("button", name="Done").bounding_box()
    assert done["y"] + done["height"] <= page.locator(".masthead nav").bounding_box()["y"]
