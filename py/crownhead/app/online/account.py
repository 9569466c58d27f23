"""Who the player is, and a signed-in player's friends and record."""

import json

from crownhead.app.online.connection import Connection
from crownhead.app.online.messages import Friend, Leader, PastGame, Statistics
from crownhead.app.online.page import OnlineNotice, Page
from crownhead.app.storage.contents import rules_of, rules_summary
from crownhead.app.storage.records import Json
from crownhead.app.views import rules_view
from crownhead.rules.ruleset import Rules


class Account:
    def __init__(self, page: Page, connection: Connection) -> None:
        self._page, self._connection = page, connection
        self.name: str | None = None
        """None for a guest."""
        self.friends: list[Friend] = []
        self.removed: set[str] = set()
        """Former friends whose rows stay, so that a second tap cannot hit the next."""
        self.statistics: list[Statistics] = []
        self.leaders: list[Leader] = []
        self.leaders_rules = Rules.of()
        self._chosen_rules: Rules | None = None
        self.history: list[PastGame] = []
        self.has_older = False

    def load(self) -> None:
        if self.name is not None:
            self._connection.tell("profile")
            self._connection.tell("history")

    def show_leaders(self, rules: Rules) -> None:
        self._chosen_rules = rules
        self._connection.ask("leaderboard", **rules_summary(rules))

    def hear(self, message: Json) -> None:
        match message:
            case {"type": "friends", "friends": friends}:
                self.friends = friends
            case {"type": "presence", "name": name, "online": is_online}:
                for friend in self.friends:
                    if friend["name"] == name:
                        friend["online"] = is_online
            case {"type": "profile", "statistics": statistics}:
                self.statistics = statistics
                wanted = self._chosen_rules or rules_of(max(statistics, key=_games_played))
                self._connection.tell("leaderboard", **rules_summary(wanted))
            case {"type": "leaderboard", "rules": rules, "size": size, "players": players}:
                self.leaders_rules, self.leaders = Rules.of(rules, size), players
            case {"type": "history", "before": before, "games": games, "more": more}:
                if before is None:
                    self.history, self.has_older = games, more
                elif self.history and before == self.history[-1]["id"]:
                    self.history, self.has_older = self.history + games, more
            case {"type": "export", "account": account}:
                self._page({"export": json.dumps(account, indent=1, ensure_ascii=False)})
            case {"type": "invitation", "name": name, "room": room, "rules": rules, "size": size}:
                notice = OnlineNotice(topic="invitation", name=name, room=room)
                self._page({"notice": {**notice, "rules": rules_view(Rules.of(rules, size))}})
            case {"type": "invited" | "friend_request" | "friend_accepted", "name": name}:
                self._page({"notice": {"topic": message["type"], "name": name}})


def _games_played(row: Statistics) -> int:
    return row["wins"] + row["draws"] + row["losses"]
