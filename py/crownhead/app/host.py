"""What screens share: the engine, and the data files that it loads."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from crownhead.app.screen import Screen
    from crownhead.engine import Engine

Evaluation = Literal["learned", "classic"]


class Host:
    """A host with no page: it reads the package's own data. `App` is the one in the browser."""

    def __init__(self) -> None:
        self._engines: dict[Evaluation, Engine] = {}

    def engine(self, evaluation: Evaluation = "learned") -> Engine:
        """Return the shared engine. Only one is kept, as each has a large hash table."""
        from crownhead.engine import Engine

        if evaluation not in self._engines:
            self._engines = {evaluation: Engine(evaluation, loader=self.loader)}
        return self._engines[evaluation]

    def loader(self, path: str) -> bytes | None:
        """Return a data file if it is at hand, without waiting for it."""
        from crownhead.engine import package_data

        return package_data(path)

    async def fetch(self, path: str) -> bytes | None:
        """Wait for a data file. None means that it cannot be had."""
        return self.loader(path)

    def redraw(self, screen: Screen) -> None:
        """Show a screen's view on the page, if there is one."""

    def rethink(self, screen: Screen) -> None:
        """Restart a screen's thinking, if it is shown."""
