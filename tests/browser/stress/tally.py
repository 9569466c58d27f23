"""Counts the clicker's actions by where each one was done."""

from collections import Counter

from crownhead.rules.ruleset import RULE_SETS

RULES = [f"{rules.name} {rules.size}" for rules in RULE_SETS]
NO_BOARD = "no board"


class Tally:
    def __init__(self):
        self.screens, self.parts, self.threads = Counter(), Counter(), Counter()
        """The first two are by name and rule set. A part's actions are its screen's too."""

    def add(self, action):
        rules = action.get("rules", NO_BOARD)
        self.screens[action["screen"], rules] += 1
        self.parts.update((part, rules) for part in action["parts"])
        self.threads[action["threads"]] += 1

    def __len__(self):
        return self.screens.total()

    def places(self):
        return {place for place, _ in self.screens + self.parts}

    def rule_sets(self):
        return {rules for _, rules in self.screens} - {NO_BOARD}

    def __str__(self):
        columns = [*RULES, NO_BOARD]

        def rows(counts, label):
            for place in sorted({place for place, _ in counts}):
                yield label.format(place), [counts[place, rules] for rules in columns]

        def line(label, cells):
            heads = [*columns, "in all"]
            aligned = (f"{cell:>{len(head)}}" for cell, head in zip(cells, heads, strict=True))
            return "  ".join([f"{label:18}", *aligned])

        screens = list(rows(self.screens, "{}"))
        totals = [sum(column) for column in zip(*(cells for _, cells in screens), strict=True)]
        table = [*screens, ("in all", totals), *rows(self.parts, "of it {}")]
        lines = [line(label, [*cells, sum(cells)]) for label, cells in table]
        threads = f"by number of threads: {dict(sorted(self.threads.items()))}"
        return "\n".join([line("", [*columns, "in all"]), *lines, threads])
