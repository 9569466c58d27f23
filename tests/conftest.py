import asyncio
import socket
from pathlib import Path

import pytest
from PIL import Image, ImageDraw


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, as browser tests wait for replies, animations and timers."""
    return (yield) + 1


@pytest.fixture(scope="session")
def shared():
    """Other people's test files, which may lie beside the checkout but never in it."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the outside test files in ../shared")
    return folder


@pytest.fixture(scope="session")
def screenshot():
    """Draws rows as an app might: in 900x700, with the board from (100, 60) to (700, 660)."""

    def draw(rows, squares=("#f0d9b5", "#946f51"), sides=("#202020", "#f4f4f4")):
        image, lines = Image.new("RGB", (1800, 1400), "#302e2b"), rows.split("/")
        pen, width = ImageDraw.Draw(image), 1200 / len(lines)
        pen.multiline_text((1430, 130), "11-15 23-19\n" * 24, "white", font_size=44)
        for row, letters in enumerate(lines):
            for column, letter in enumerate(letters):
                x, y = 200 + width * column, 120 + width * row
                pen.rectangle([x, y, x + width, y + width], squares[(row + column) % 2])
                middle = x + width / 2, y + width / 2
                if letter != ".":
                    pen.circle(middle, 0.4 * width, sides[letter in "lL"], "black", 3)
                if letter.isupper():
                    crown = [(-2, 2), (-3, -2), (-1, 0), (0, -3), (1, 0), (3, -2), (2, 2)]
                    pen.polygon(
                        [(middle[0] + 11 * a, middle[1] + 11 * b) for a, b in crown], "#d9a400"
                    )
        return image.reduce(2)

    return draw


@pytest.fixture(scope="session")
def free_port():
    def find():
        with socket.create_server(("127.0.0.1", 0)) as listener:
            return listener.getsockname()[1]

    return find


@pytest.fixture(scope="session", autouse=True)
def no_six_piece_tables(tmp_path_factory):
    """Tables that a developer has built must not change any result."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CROWNHEAD_TABLES", str(tmp_path_factory.mktemp("tables")))
        yield


@pytest.fixture(autouse=True)
def no_running_loop(request):
    """Playwright's loop counts as running all session, and `asyncio.run` refuses to nest in it."""
    if "playwright" in request.fixturenames:
        yield
        return
    playwrights = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(playwrights)
