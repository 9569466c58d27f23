"""The lessons as a player meets them, and every claim that their texts make."""

import asyncio
import json
import random
import re
from functools import cache
from pathlib import Path
from typing import get_args

import pytest

from crownhead import Board, CrownheadError, Engine, Rules
from crownhead.app.host import Host
from crownhead.app.learn import LearnScreen
from crownhead.app.lesson import LessonScreen
from crownhead.app.lesson.judge import Judge
from crownhead.app.lesson.views import Reason
from crownhead.app.library.views import progress_view
from crownhead.coach.lessons.course import STAGES, stages
from crownhead.coach.lessons.exercise import Exercise
from crownhead.coach.lessons.lookahead import Lookahead
from crownhead.coach.lessons.task import Goal
from crownhead.notation.link import rules_params
from crownhead.rules.ruleset import RULE_SETS

CATALOGUE = Path(__file__).parents[2] / "web/locales/en/lessons.json"
TEXTS = json.loads(CATALOGUE.read_bytes())["lesson"]
NUMBERS = {"one": 1, "two": 2, "three": 3}
TRADE = re.compile(r"give (one|two)(?: m[ae]n)? and take (two|three)", re.IGNORECASE)

under_each_rule_set = pytest.mark.parametrize(
    "rules", RULE_SETS, ids=lambda rules: f"{rules.name}{rules.size}"
)


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr("crownhead.app.lesson.trial.REPLY_SECONDS", 0)
    random.seed(0)


@cache
def shared_host():
    return Host()


def settled(screen):
    asyncio.run(screen.think())
    return screen.view()


def begin(stage, task=None, rules="english", host=None):
    screen = LessonScreen(host or Host())
    asyncio.run(screen.catch_up())
    screen.open(rules_params(Rules.of(rules)) | {"stage": stage} | ({"task": task} if task else {}))
    settled(screen)
    return screen


def play(screen, *moves):
    for move in moves:
        screen.move(move, screen.view()["board"]["fen"])
        view = settled(screen)
    return view


def follow_hints(screen):
    while screen.view()["state"] == "yours":
        screen.hint()
        play(screen, screen.view()["hint"])
    return screen.view()


def tasks_of(rules):
    return [(stage, task) for stage in stages(rules).values() for task in stage.tasks]


def right_moves(exercise):
    judge, start = Judge(shared_host(), exercise), exercise.start
    return [
        move
        for move in start.board.distinct_moves()
        if not asyncio.run(judge.assess(exercise.after(start, move), [move])).slip
    ]


def exercise_named(name, rules="english"):
    rules = Rules.of(rules)
    return next(Exercise(task, rules) for _, task in tasks_of(rules) if task.name == name)


@under_each_rule_set
def test_each_task_is_solved_by_its_hints_and_is_as_its_text_says(rules):
    for stage, task in tasks_of(rules):
        screen, ask = begin(stage.name, task.name, rules, shared_host()), TEXTS["tasks"][task.name]
        exercise = screen.trial.exercise
        assert screen.view()["state"] == "yours", task
        view = follow_hints(screen)
        assert (view["state"], view["is_detour"]) == ("solved", False), task
        if "only one" in ask["ask"].lower():
            assert len(right_moves(exercise)) == 1, task
        if (trade := TRADE.search(ask["ask"])) and task.goal == "gain":
            sides = exercise.side, exercise.side.opponent
            lost = [exercise.lost(screen.trial.step.board, side) for side in sides]
            assert lost == [NUMBERS[word] for word in trade.groups()], task


@under_each_rule_set
def test_each_wrong_first_move_of_a_short_task_is_explained_and_taken_back(rules):
    for stage, task in tasks_of(rules):
        screen = begin(stage.name, task.name, rules, shared_host())
        exercise = screen.trial.exercise
        if exercise.needs_tables:
            continue
        for move in set(exercise.start.board.distinct_moves()) - set(right_moves(exercise)):
            view = play(screen, str(move))
            why = view["why"]
            assert (view["state"], why["move"]) == ("wrong", str(move)), task
            assert view["board"]["arrows"]
            text = TEXTS["why"].get(why["reason"]) or TEXTS["why"][why["reason"] + "_other"]
            assert why["line"] or "{{line}}" not in text, (task, why)
            screen.retry()
            assert settled(screen)["board"]["fen"] == exercise.start.board.fen()


@under_each_rule_set
def test_the_engine_agrees_with_what_the_short_tasks_teach(rules):
    """A shot or a trap is clearly the best move, and no other task teaches a bad one."""
    engine = Engine(book=False)
    for stage, task in tasks_of(rules):
        exercise = Exercise(task, rules)
        if stage.chapter not in ("shots", "strategy"):
            continue
        right = {move.bits for move in right_moves(exercise)}
        lines = engine.analyse(exercise.start.board, nodes=150_000).lines
        worst_right = min(line.score for line in lines if line.move.bits in right)
        best_wrong = max(line.score for line in lines if line.move.bits not in right)
        assert worst_right > -30, (task, lines)
        if task.goal in ("gain", "win"):
            assert worst_right > best_wrong + 50, (task, lines)
        if stage.name == "opposition":
            assert best_wrong < 50, (task, lines)


@pytest.mark.parametrize(
    ("name", "rules", "other_rules"),
    [("majority", "brazilian", "russian"), ("bait", "english", "casual")],
)
def test_a_shot_is_left_out_where_the_rules_would_spoil_it(name, rules, other_rules):
    task, other = exercise_named(name, rules).task, Rules.of(other_rules)
    spoilt = Exercise(task, other)
    assert not Lookahead(spoilt).succeeds(spoilt.start)
    assert task not in [each for _, each in tasks_of(other)]


def main_line(exercise):
    """Return each move of the solution, with the board that it is played on."""
    lookahead, step, line = Lookahead(exercise), exercise.start, []
    while exercise.result(step) is None:
        line.append((step.board, lookahead.best_moves(step)[0]))
        step = exercise.after(step, line[-1][1])
    return line


def place(rules, square):
    row, column = divmod(square - 1, rules.size // 2)
    return 2 * column + 1 - row % 2, row


def enemies_beside(exercise, move):
    """Return the direction of each enemy piece that touches the square where a move ends."""
    rules, (x, y) = exercise.rules, place(exercise.rules, move.path[-1])
    pieces = exercise.start.board.pieces()
    enemies = [square for square in pieces if pieces[square].lower() != exercise.side[0]]
    ways = [(file - x, rank - y) for file, rank in (place(rules, square) for square in enemies)]
    return {way for way in ways if max(map(abs, way)) == 1}


@under_each_rule_set
def test_a_task_shows_the_pattern_that_it_is_named_for(rules):
    for stage, task in tasks_of(rules):
        exercise = Exercise(task, rules)
        if task.name in ("long_diagonal", "far_corner"):
            (move,) = right_moves(exercise)
            assert sum(place(rules, move.path[-1])) == rules.size - 1
        if exercise.needs_tables:
            continue
        boards, moves = zip(*main_line(exercise), strict=True)
        crownings = [board.crowns(move) for board, move in zip(boards, moves, strict=True)]
        beside = enemies_beside(exercise, moves[0])
        is_between = any((-x, -y) in beside for x, y in beside)
        if stage.name == "breeches":
            assert (len(beside) == 2) == (task.name != "no_escape"), task
            assert is_between == ("between" in task.name), task
        if stage.name == "in_and_out" and task.name != "out":
            assert crownings[1]
            assert moves[3].path[0] == moves[1].path[-1]
        if stage.name in ("breakthrough", "king_traps"):
            first = right_moves(exercise)
            assert all(exercise.start.board.play(move).must_capture for move in first), task
        if stage.name == "crowning":
            assert crownings[-1] == (task.name != "passing"), task
        if task.name in ("ring", "round_trip"):
            assert moves[0].path[0] == moves[0].path[-1]


def test_the_threat_and_the_bad_jump_are_two_for_one():
    view = play(begin("two_for_one", "see_it_coming"), "1-5")
    assert view["why"] == {
        "reason": "loses",
        "move": "1-5",
        "line": "26-22 17x26 30x23x16",
        "count": 1,
    }
    view = play(begin("jumping", "optional", "casual"), "11x18")
    assert (view["why"]["line"], view["why"]["count"]) == ("23x14x5", 1)


def test_each_phase_of_first_position_begins_nearer_the_win():
    engine, rules = Engine(), Rules.of()
    starts = [Exercise(task, rules).start.board for task in stages(rules)["first_position"].tasks]
    lengths = [engine.analyse(board, depth=1).best.moves_to_end for board in starts]
    assert lengths == [31, 28, 24, 22, 20, 31]


def test_a_wrong_move_in_an_ending_is_answered_by_the_defence():
    screen = begin("first_position", "man_moves", host=shared_host())
    why = play(screen, "1-5")["why"]
    assert why["reason"] in ("draw", "loss")
    assert why["line"]


def test_a_reason_speaks_of_no_moves_to_come_when_there_are_none():
    assert play(begin("moving", "step"), "11-16")["why"]["reason"] == "last_star"
    why = play(begin("holding", "to_and_fro", host=shared_host()), "6-9")["why"]
    assert (why["reason"], why["line"]) == ("lost", "14x5")


def test_a_slower_win_is_accepted_and_called_a_detour():
    view = play(begin("first_position", "enter", host=shared_host()), "10-15")
    assert (view["state"], view["is_detour"]) == ("yours", True)


def test_any_move_that_does_the_job_is_accepted():
    for move in "8-11", "15-19":
        assert play(begin("safety", "attacked"), move)["state"] == "solved"


def test_the_star_that_was_missed_is_marked():
    view = play(begin("moving", "no_way_back"), "11-15")
    assert view["board"]["arrows"] == [{"path": (16,), "kind": "bad"}]


def reloaded(screen):
    again = LessonScreen(screen.host)
    again.restore(json.loads(json.dumps(screen.save())))
    asyncio.run(again.catch_up())
    again.open(screen.view()["address"])
    return again


@pytest.mark.parametrize("move", ["7-11", "5-9"])
def test_a_reload_resumes_a_task_after_a_right_move_or_a_wrong_one(move):
    screen = begin("two_for_one", "bait")
    view = play(screen, move)
    assert settled(reloaded(screen)) == view


def test_a_reload_does_not_forget_the_hint():
    screen = begin("moving", "step")
    screen.hint()
    again = reloaded(screen)
    settled(again)
    assert play(again, "11-15")["tasks"][0]["medal"] == "silver"
    again.restart()
    settled(again)
    assert play(again, "11-15")["tasks"][0]["medal"] == "gold"


def test_progress_is_kept_for_each_rule_set_and_leads_on():
    host = Host()
    for number in 1, 2, 3:
        view = follow_hints(begin("moving", host=host))
        assert (view["number"], view["is_stage_done"]) == (number, number == 3)
    assert view["next"] == {"size": "8", "stage": "jumping", "task": "jump"}
    learn = LearnScreen(host)
    asyncio.run(learn.catch_up())
    english, large, *_ = learn.view()["progress"]
    assert (english["medals"]["moving"], english["next"]) == (["silver"] * 3, "jumping")
    assert (large["medals"]["moving"], large["next"]) == ([None] * 3, "moving")
    assert progress_view(asyncio.run(host.library.entries("lesson")))["lessons"] == 3


def test_without_the_tables_the_player_is_told_and_can_retry(monkeypatch):
    with monkeypatch.context() as offline:
        offline.setattr(Host, "loader", lambda *_: None)
        screen = begin("two_kings", "evict")
    assert screen.view()["state"] == "unavailable"
    screen.retry()
    assert settled(screen)["state"] == "yours"


@pytest.mark.parametrize(
    "params", [{"stage": "in_and_out", "rules": "russian"}, {"stage": "moving", "task": "fly"}, {}]
)
def test_a_lesson_that_the_rules_lack_is_refused(params):
    screen = begin("moving")
    with pytest.raises(CrownheadError, match="no lesson named"):
        screen.open(params)
    assert screen.view() == {"stage": None}


def test_every_stage_task_goal_and_reason_has_its_texts_and_no_other_has():
    assert TEXTS["stages"].keys() == {stage.name for stage in STAGES}
    assert TEXTS["tasks"].keys() == {task.name for stage in STAGES for task in stage.tasks}
    assert TEXTS["goal"].keys() == set(get_args(Goal))
    assert {re.sub("_one$|_other$", "", key) for key in TEXTS["why"]} == set(get_args(Reason))


@under_each_rule_set
def test_a_stage_has_a_few_tasks_with_names_of_their_own_and_possible_positions(rules):
    for stage in stages(rules).values():
        assert 2 <= len({task.name for task in stage.tasks}) == len(stage.tasks) <= 6
        for task in stage.tasks:
            board = Exercise(task, rules).start.board
            assert Board.from_fen(board.fen(), rules=rules) == board
            assert len(board.pieces()) == len(task.position.replace("/", "").split())
