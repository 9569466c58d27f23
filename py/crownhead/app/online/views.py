"""What the online screen draws. Moments are in milliseconds since 1970, by the page's clock."""

from typing import Literal, NotRequired, TypedDict

from crownhead.app.clocks import CLOCKS, ClockView, clock_text
from crownhead.app.online.account import Account
from crownhead.app.online.connection import Connection, ConnectionState
from crownhead.app.online.errands import ErrandKind
from crownhead.app.online.messages import (
    Leader,
    PastGame,
    Room,
    RoomPlayer,
    RoomSummary,
    Statistics,
)
from crownhead.app.online.table import Invitation, Table, TableState
from crownhead.app.online.terms import room_link
from crownhead.app.storage.contents import Standing, standing
from crownhead.app.views import (
    FaultView,
    GameView,
    Link,
    RulesView,
    game_view,
    moves_view,
    quiet_view,
    rules_view,
)
from crownhead.rules.board import Board
from crownhead.rules.game import Game
from crownhead.rules.openings import opening_name
from crownhead.rules.side import Side

TableStatus = Literal[
    "entering",
    "seeking",
    "waiting",
    "invited",
    "no_game",
    "shut_out",
    "your_move",
    "their_move",
    "unsent",
]


class OnlineTermsView(TypedDict):
    side: Side
    clock: str
    clocks: list[str]
    """The choices."""


class InvitationView(TypedDict):
    rules: RulesView
    clock: str
    link: Link


class OnlineTableView(GameView):
    state: TableState
    status: TableStatus
    mode: str
    room: str | None
    terms: OnlineTermsView
    players: dict[Side, RoomPlayer]
    clock: ClockView | None
    opening_name: str | None
    counts: bool
    """Whether both have moved. Until then the game can only be called off."""
    offer: Literal["sent", "received"] | None
    claim_at: float | None
    """While the opponent is away, the moment from which the game can be claimed."""
    refusal: FaultView | None
    id_refusal: FaultView | None
    invitation: InvitationView | None
    again: Link


class FriendView(TypedDict):
    name: str
    state: Literal["online", "offline", "sent", "received", "removed"]


class PastGameView(PastGame):
    standing: Standing


class AccountView(TypedDict):
    statistics: list[Statistics]
    leaders: list[Leader]
    leaders_rules: RulesView
    history: list[PastGameView]
    has_older: bool


class OnlineView(TypedDict):
    address: NotRequired[Link]
    connection: ConnectionState
    refusal: FaultView | None
    provider: str | None
    key: str
    name: str | None
    friends: list[FriendView]
    postponed: list[ErrandKind]
    games: list[RoomSummary]
    """Those in progress that are not on the screen."""
    table: OnlineTableView | None
    account: AccountView | None


def table_view(table: Table, connection: Connection) -> OnlineTableView:
    room, game, you = table.room, table.game, table.terms.side
    opponent = room["players"].get(you.opponent) if room else None
    claim_in = opponent["claim_in"] if opponent else None
    offer = room["offer"] if room else None
    view: OnlineTableView = {
        "state": table.state,
        "status": _status(table, connection),
        "mode": table.mode,
        "room": room["room"] if room else None,
        "terms": {"side": you, "clock": clock_text(table.terms.clock), "clocks": [*CLOCKS]},
        "players": room["players"] if room else {},
        "clock": _clock_view(room, table.heard_at) if room else None,
        "board": game_view(game, table.is_movable),
        "moves": moves_view(game),
        "ply": game.node.ply,
        "turn": table.latest.board.turn,
        "quiet": quiet_view(game),
        "outcome": room["outcome"] if room else None,
        "opening_name": opening_name(game.node),
        "counts": table.latest.ply >= 2,
        "offer": None if offer is None else "sent" if offer == you else "received",
        "claim_at": None if claim_in is None else table.heard_at + 1000 * claim_in,
        "refusal": table.refusal,
        "id_refusal": table.id_refusal,
        "invitation": None,
        "again": table.terms.link(table.mode),
    }
    if invitation := table.invitation:  # The friend's board stands in for the player's own.
        view["board"] = game_view(Game(Board(rules=invitation.rules)), movable=False)
        view["terms"]["side"] = view["turn"] = invitation.rules.first_mover
        view["clock"], view["players"] = None, {}
        view["invitation"] = _invitation_view(invitation)
    return view


def _status(table: Table, connection: Connection) -> TableStatus:
    is_shut_out = connection.state is ConnectionState.REFUSED
    match table.state:
        case TableState.ENTERING | TableState.WAITING | TableState.INVITED if is_shut_out:
            return "shut_out"
        case TableState.WAITING if table.invitation:
            return "invited"
        case TableState.ENTERING:
            return "entering"
        case TableState.SEEKING:
            return "seeking"
        case TableState.WAITING:
            return "waiting"
        case TableState.INVITED:
            return "invited"
        case TableState.PLAYING if table.is_move_held_up:
            return "unsent"
        case TableState.PLAYING:
            return "your_move" if table.latest.board.turn == table.terms.side else "their_move"
        case _:
            return "no_game"


def _invitation_view(invitation: Invitation) -> InvitationView:
    room, rules, clock = invitation
    return {"rules": rules_view(rules), "clock": clock_text(clock), "link": room_link(room, rules)}


def _clock_view(room: Room, heard_at: float) -> ClockView | None:
    if not (clock := room["clock"]):
        return None
    since = heard_at + 1000 * clock["held"]
    return {"left": clock["left"], "running": clock["running"], "since": since}


def friend_views(account: Account) -> list[FriendView]:
    rows = {name: FriendView(name=name, state="removed") for name in account.removed}
    for friend in account.friends:
        name, status = friend["name"], friend["status"]
        if status == "friend":
            rows[name] = {"name": name, "state": "online" if friend["online"] else "offline"}
        else:
            rows[name] = {"name": name, "state": status}
    return [rows[name] for name in sorted(rows, key=str.casefold)]


def account_view(account: Account) -> AccountView:
    return {
        "statistics": account.statistics,
        "leaders": account.leaders,
        "leaders_rules": rules_view(account.leaders_rules),
        "history": [
            {**game, "standing": standing(game["winner"], game["side"])} for game in account.history
        ],
        "has_older": account.has_older,
    }
