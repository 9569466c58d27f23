import asyncio
from io import BytesIO

from crownhead.app.collection import CollectionScreen
from crownhead.app.host import Host
from crownhead.app.library import LibraryScreen
from crownhead.app.library.backup import restore_backup, write_backup
from crownhead.app.library.export import game_of, write_pdn
from crownhead.app.library.views import progress_view, row_view
from crownhead.app.review.keeping import review_id
from crownhead.app.storage.contents import (
    keep_collection,
    keep_online_game,
    rule_sets_of,
    save_study,
)
from crownhead.app.storage.draft import Draft
from crownhead.app.storage.records import Record
from crownhead.notation.pdn import read_game, read_records
from crownhead.rules.board import Board
from crownhead.rules.game import Game, Outcome
from crownhead.rules.ruleset import RULE_SETS
from crownhead.rules.side import Side


def test_the_newest_games_are_shown_ahead_of_the_rest():
    views = []

    class Page(Host):
        def redraw(self, screen):
            views.append(screen.view())

    async def run():
        screen = LibraryScreen(Page())
        games = [Record.fact("game", f"{time}", {}, {"plies": 2}, time) for time in range(100)]
        await screen.library.put(games)
        await screen.open({})
        return screen.view()

    whole = asyncio.run(run())
    assert [(view["is_counting"], view["rows"]) for view in views] == [(True, whole["rows"])]
    assert (whole["is_counting"], whole["found"], whole["rows"][0]["id"]) == (False, 100, "99")


def test_a_shelf_is_filtered_and_searched_by_rules():
    wording = {"terms": {"international-10": "International"}, "months": [""] * 12}
    games = [read_game(f'[White "W"] [Black "B"] 1. {move}') for move in ("11-15", "32-28")]

    async def run():
        screen = LibraryScreen(Host())
        for game in games:
            save_study(Draft.new(screen.library, "study"), game)
        await screen.open({"shelf": "studies"})
        english, international = screen.view()["rule_sets"]
        await screen.search("", None, wording, english)
        assert [row["players"] for row in screen.view()["rows"]] == [["B", "W"]]
        await screen.search("internat", None, wording)
        [row] = screen.view()["rows"]
        assert (row["players"], row["rule_sets"]) == (["W", "B"], [international])
        [record] = await screen.library.read([row["id"]])
        assert game_of(record).board == games[1].board

    asyncio.run(run())


class Diligent(Host):
    """Keeps its chores, for the test to do."""

    def start_chore(self, chore, in_order=False):
        self.chore = chore


def keep_reviews(library, games):
    for game in games:
        library.keep(Record.fact("review", review_id(game), {}, {"plies": len(game.moves)}))


async def reviews_after_erasing(screen, *ids):
    await screen.erase(await screen.discard(ids))
    await screen.host.chore()
    return {entry.id for entry in await screen.library.shelved("review")}


def test_erasing_a_game_erases_its_review_and_no_other():
    games = [read_game(f"1. {move}") for move in ("11-15", "9-13")]

    async def run():
        screen = LibraryScreen(Diligent())
        drafts = [Draft.new(screen.library, "study") for _ in games]
        for draft, game in zip(drafts, games, strict=True):
            save_study(draft, game)
        keep_reviews(screen.library, games)
        screen.library.keep(Record.new("study", "damaged").edited("run", "{}"))
        return await reviews_after_erasing(screen, "damaged", drafts[0].entry.id)

    assert asyncio.run(run()) == {review_id(games[1])}


def test_a_review_goes_only_with_the_last_record_that_has_its_game():
    texts = "11-15 22-18 2. 15x22", "9-13", "9-14 (1. 10-14)", "32-28", "10-15"
    own, in_both, others, studied, linked = (f"1. {text} *\n\n" for text in texts)

    def ids(*texts):
        return {review_id(read_game(text)) for text in texts}

    async def run():
        screen = LibraryScreen(Diligent())
        library, study = screen.library, Draft.new(screen.library, "study")
        save_study(study, read_game(studied))
        files = '[FEN "?"] *\n\n' + own + in_both + studied, in_both + others + studied
        club, match = [await keep_collection(library, "", BytesIO(f.encode()), 3) for f in files]
        keep_reviews(library, map(read_game, (own, in_both, others, studied, linked)))
        for id in club, study.entry.id:
            assert await reviews_after_erasing(screen, id) == ids(in_both, others, studied, linked)
        assert await reviews_after_erasing(screen, match) == set()

    asyncio.run(run())


def test_each_rule_set_has_its_own_record_against_the_levels():
    summaries = [{"standing": "won"}, {"rules": "russian", "standing": "lost"}]
    games = [Record.fact("game", "", {}, each | {"level": "novice"}).entry for each in summaries]
    totals = {
        rules: (sum(each["won"] for each in levels), sum(each["lost"] for each in levels))
        for rules, levels in progress_view(games)["levels"].items()
    }
    assert totals == {"english": (1, 0), "russian": (0, 1)}


def test_a_backup_brings_back_each_record_under_its_own_rules():
    async def written(write):
        file = BytesIO()
        async for _ in write(file):
            pass
        return file

    async def shelves(library):
        kinds = "study", "online", "collection"
        entries = [entry for kind in kinds for entry in await library.shelved(kind)]
        entries.sort(key=lambda entry: entry.id)
        pdn = await written(lambda file: write_pdn(library, entries, file))
        listed = [rules for entry in entries for rules in rule_sets_of(entry.summary)]
        assert [record.game.board.rules for record in read_records(pdn.getvalue())] == listed
        return list(map(row_view, entries)), pdn.getvalue()

    async def run():
        collections, restored = CollectionScreen(Host()), Host().library
        library = collections.host.library
        for number, rules in enumerate(RULE_SETS):
            game = Game(Board(rules=rules))
            game.play(game.board.legal_moves()[0])
            save_study(Draft.new(library, "study"), game)
            won = Outcome(Side.WHITE, "resignation")
            keep_online_game(library, f"{number}", game, won, Side.WHITE)
        untagged = BytesIO(b"1. c3-d4 f6-e5 1-0")
        opened = await collections.load("club.pdn", file=untagged, keep=True, rules="brazilian")
        assert not opened["fault"]
        await library.flush()
        backup = await written(lambda file: write_backup(library, {}, file))
        added = {"games": len(RULE_SETS), "studies": len(RULE_SETS) + 1}
        assert (await restore_backup(restored, backup))["added"] == added
        assert await shelves(restored) == await shelves(library)

    asyncio.run(run())
