"""Who may come in, and how often: origins, addresses and rates."""

import ipaddress
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from pydantic import HttpUrl, ValidationError
from pyrate_limiter import Duration, InMemoryBucket, Rate, RateItem
from starlette.requests import HTTPConnection

from crownhead.errors import CrownheadError
from crownhead.relay.protocol import FatalError
from crownhead.relay.settings import Limits, Settings


class Allowance:
    """So many uses within any stretch of so many milliseconds."""

    def __init__(self, count: int, milliseconds: int, error: CrownheadError) -> None:
        self._bucket = InMemoryBucket([Rate(count, milliseconds)])
        self._count, self._error = count, error

    def used(self) -> int:
        self._bucket.leak(_milliseconds())
        return self._bucket.count()

    def check(self) -> None:
        if self.used() >= self._count:
            raise self._error.with_traceback(None)

    def spend(self) -> None:
        self.check()
        self._bucket.put(RateItem("", _milliseconds()))


def _milliseconds() -> int:
    return time.monotonic_ns() // 1_000_000


MINUTE, HOUR = int(Duration.MINUTE), int(Duration.HOUR)
TOO_FAST = FatalError("too_fast", "too many messages: slow down")
TOO_OFTEN = FatalError("too_often", "too many connections from your address: wait a minute")
TOO_MANY_ROOMS = CrownheadError("too_many_rooms", "too many new games from your address: wait")
TOO_MANY_IDS = CrownheadError("too_many_wrong_ids", "too many wrong room IDs: wait a minute")
TOO_MANY_REQUESTS = CrownheadError("too_many_requests", "too many requests: try again later")


class Visitor:
    """What all connections from one address share."""

    def __init__(self, limits: Limits) -> None:
        self.connections = 0
        self.connects = Allowance(limits.connects_per_minute, MINUTE, TOO_OFTEN)
        self.rooms = Allowance(limits.rooms_per_hour, HOUR, TOO_MANY_ROOMS)
        self.wrong_ids = Allowance(limits.wrong_ids_per_minute, MINUTE, TOO_MANY_IDS)
        self.requests = Allowance(limits.account_requests_per_minute, MINUTE, TOO_MANY_REQUESTS)
        self.exports = Allowance(limits.exports_per_hour, HOUR, TOO_MANY_REQUESTS)

    @property
    def forgettable(self) -> bool:
        allowances = (self.connects, self.rooms, self.wrong_ids, self.requests, self.exports)
        return not self.connections and not any(allowance.used() for allowance in allowances)


def origin_of(url: str) -> str | None:
    """Return the origin of an http(s) address as a browser would write it."""
    try:
        parsed = HttpUrl(url)
    except ValidationError:
        return None
    port = "" if parsed.port == {"http": 80, "https": 443}[parsed.scheme] else f":{parsed.port}"
    return f"{parsed.scheme}://{parsed.host}{port}"


def _ip_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if address.version == 6 else address


class Gate:
    def __init__(self, settings: Settings) -> None:
        self._origins, self._limits = settings.origins, settings.limits
        self._visitors: defaultdict[str, Visitor] = defaultdict(lambda: Visitor(self._limits))
        self.connections = 0

    def allows(self, url: str, request: HTTPConnection) -> bool:
        """Whether a page at `url` may open a socket, and be returned to after a sign-in."""
        origin = origin_of(url)
        if origin is None or self._origins:
            return origin in self._origins
        page = urlsplit(origin)
        # The relay's own address counts only as a number: anyone can point a name at it.
        if address := _ip_address(page.hostname or ""):
            return address.is_loopback or page.netloc == request.headers.get("host")
        return page.hostname == "localhost"

    def visitor(self, request: HTTPConnection) -> Visitor:
        host = request.client.host if request.client else ""
        address = _ip_address(host)
        if address and address.version == 6:
            # One subscriber holds a whole /64.
            return self._visitors[address.packed[:8].hex()]
        return self._visitors[str(address)]

    @contextmanager
    def admit(self, socket: HTTPConnection) -> Iterator[Visitor]:
        """Count a connection for as long as it lasts, or refuse it."""
        # Only browsers send an origin, and only they can be turned against their user.
        origin = socket.headers.get("origin")
        if origin is not None and not self.allows(origin, socket):
            raise FatalError("origin_refused", "this relay does not serve {origin}", origin=origin)
        visitor = self.visitor(socket)
        visitor.connects.spend()
        if visitor.connections >= self._limits.address_connections:
            raise FatalError("too_many_connections", "too many connections from your address")
        if self.connections >= self._limits.connections:
            raise FatalError("relay_full", "the relay is full: try again later")
        visitor.connections += 1
        self.connections += 1
        try:
            yield visitor
        finally:
            visitor.connections -= 1
            self.connections -= 1

    def forget_past_visitors(self) -> None:
        for address in [each for each, visitor in self._visitors.items() if visitor.forgettable]:
            del self._visitors[address]
