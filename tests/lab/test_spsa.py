from crownhead import Rules
from crownhead.lab import spsa
from crownhead.lab.match import random_openings

RULES = Rules.of()
BLIND = {"PROBCUT_MARGIN": -300}
"""Takes any shallow search at its word."""


def test_every_tuned_constant_has_a_step():
    tuning = vars(RULES.kernel("tuning"))
    assert set(spsa.STEPS) == {name for name in tuning if name.isupper()} - {"KINGS_FLY"}


def test_a_copy_with_a_ruinous_constant_loses_and_leaves_the_engine_alone():
    blind, usual = spsa.searcher_with(RULES, BLIND), spsa.searcher_with(RULES, {})
    assert RULES.kernel("tuning").PROBCUT_MARGIN > 0
    assert spsa.lead(usual, blind, random_openings(RULES, 6), nodes=3000) > 2


def test_an_estimate_moves_toward_the_winners_value(monkeypatch):
    monkeypatch.setattr(spsa, "STEPS", {"PROBCUT_MARGIN": 300})
    [fitted] = spsa.fit_search(RULES, rounds=1, pairs=6, nodes=3000, seed=1)
    assert fitted["PROBCUT_MARGIN"] > RULES.kernel("tuning").PROBCUT_MARGIN
