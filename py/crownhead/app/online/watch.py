"""The player's unfinished rooms, and word of what happens in those that are not on the screen."""

from crownhead.app.online.games import is_called_off
from crownhead.app.online.messages import Room, RoomSummary
from crownhead.app.online.page import OnlineNotice, Page, Topic
from crownhead.app.storage.contents import standing


class Watch:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.rooms: list[RoomSummary] = []
        self._endings: dict[tuple[str, int], Topic] = {}

    def games(self, besides: str | None) -> list[RoomSummary]:
        return [room for room in self.rooms if _is_on(room) and room["room"] != besides]

    def has_later_game(self, room: Room) -> bool:
        """Whether a rematch has begun there."""
        return any(
            each["room"] == room["room"] and each["game"] > room["game"] for each in self.rooms
        )

    def note_ending(self, room: Room) -> None:
        assert room["outcome"]
        ending = standing(room["outcome"]["winner"], room["you"])
        self._endings[room["room"], room["game"]] = "called_off" if is_called_off(room) else ending

    def update(self, rooms: list[RoomSummary], shown: str | None) -> None:
        before, self.rooms = self.rooms, rooms
        for room in _added(before, since=rooms):
            if _is_on(room) and room["room"] != shown:
                self._page({"notice": self._ending(room)})
        for room in _added(rooms, since=before):
            if room["state"] in ("playing", "rematch_received") and room["room"] != shown:
                topic: Topic = "started" if _is_on(room) else "rematch_offered"
                self._page({"notice": {"topic": topic, "room": room["room"]}})

    def _ending(self, room: RoomSummary) -> OnlineNotice:
        """The relay forgets a room within a day of its game, and with it the result."""
        topic = self._endings.pop((room["room"], room["game"]), None)
        return {"topic": topic, "room": room["room"]} if topic else {"topic": "ended"}


def _is_on(room: RoomSummary) -> bool:
    return room["state"] == "playing"


def _added(rooms: list[RoomSummary], since: list[RoomSummary]) -> list[RoomSummary]:
    known = [(room["room"], room["game"], room["state"]) for room in since]
    return [room for room in rooms if (room["room"], room["game"], room["state"]) not in known]
