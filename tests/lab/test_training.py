from random import Random

import numpy as np
import pytest

from crownhead import Board, CrownheadError, Rules
from crownhead.compiler.machine import Compiled
from crownhead.engine import network, package_data
from crownhead.engine.book import FILE_NAME, Book
from crownhead.lab.bookmaker import grow_book, sound_moves
from crownhead.lab.examples import Batch, examples_from, logistic
from crownhead.lab.fitting import fit, loss_and_gradients
from crownhead.lab.selfplay import SelfPlay
from crownhead.lab.train import Recipe, start_from, train
from crownhead.lab.weights import network_file, new_weights, weights_in


@pytest.mark.parametrize("rules", [Rules.of(), Rules.of(size=10)], ids=repr)
def test_the_kernel_computes_the_network_that_was_fitted(rules):
    random, module = np.random.default_rng(0), rules.kernel("network")
    notes = SelfPlay(rules, None).play(Random(0), 3000, 50)
    examples, weights = examples_from(notes, rules), new_weights(rules, random)
    batch = Batch.of(examples, rules)
    before, _ = loss_and_gradients(weights, batch)
    assert fit(weights, examples, rules, 400_000, 1e-2, random) < before / 2

    file = network_file(weights, rules)
    assert network_file(weights_in(file, rules), rules) == file
    machine = Compiled(module.evaluate, module.reset_sums)
    network.install(machine, rules, file)
    scores = [machine.call(module.evaluate, *each) for each in examples["position"].tolist()]
    as_played = batch._replace(targets=logistic(np.array(scores) / module.POINTS_PER_UNIT))
    assert loss_and_gradients(weights, as_played)[0] < 0.01**2


def test_training_that_is_stopped_and_resumed_gives_the_same_weights(tmp_path):
    recipe = Recipe(Rules.of(size=10), seed=1, positions=500, nodes=20, passes=8, rate=3e-3)
    assert [number for number, _ in train(tmp_path / "whole", recipe, 2)] == [1, 2]
    next(train(tmp_path / "resumed", recipe, 2))
    assert [number for number, _ in train(tmp_path / "resumed", recipe, 2)] == [2]
    whole, resumed = (tmp_path / name / "network10.bin" for name in ("whole", "resumed"))
    assert whole.read_bytes() == resumed.read_bytes()


def test_training_refuses_the_folder_of_the_other_board(tmp_path):
    (tmp_path / "generation-1.bin").write_bytes(package_data(network.file_name(Rules.of())))
    recipe = Recipe(Rules.of(size=10), seed=1, positions=500, nodes=20, passes=8, rate=3e-3)
    with pytest.raises(CrownheadError, match="for 8x8, not 10x10"):
        next(train(tmp_path, recipe, 2))


@pytest.mark.parametrize("name", ["casual", "international"])
def test_other_rules_are_trained_into_a_file_of_their_own(tmp_path, name):
    recipe = Recipe(Rules.of(name), seed=1, positions=500, nodes=20, passes=8, rate=3e-3)
    assert [number for number, _ in train(tmp_path, recipe, 2)] == [1, 2]
    file = (tmp_path / f"network-{name}{recipe.rules.size}.bin").read_bytes()
    with pytest.raises(CrownheadError, match=f"for {name} rules, not english"):
        network.words_in(file, Rules.of(size=recipe.rules.size))


def test_a_book_grows_from_where_it_stopped(tmp_path):
    assert list(grow_book(tmp_path, 2, 2000, 1)) == [2]
    assert list(grow_book(tmp_path, 3, 2000, 1)) == [3]
    assert len((tmp_path / "book.jsonl").read_text().splitlines()) == 3
    assert Book({FILE_NAME: (tmp_path / FILE_NAME).read_bytes()}.get).moves(Board())


def test_a_move_that_a_deeper_search_refutes_leaves_the_book():
    written = {
        Board(): {"11-15": 5, "9-14": 3, "9-13": -25},
        Board().play("11-15"): {"23-19": 30},
    }
    scores = {
        board: {board.parse_move(move): score for move, score in moves.items()}
        for board, moves in written.items()
    }
    assert [str(move) for move in sound_moves(scores)[Board()]] == ["9-14"]


def test_training_can_start_from_the_network_of_kindred_rules(tmp_path):
    english, casual = Rules.of(), Rules.of("casual")
    start_from(tmp_path, casual, english)
    first = (tmp_path / network.file_name(casual)).read_bytes()
    packaged = package_data(network.file_name(english))
    assert network.words_in(first, casual) == network.words_in(packaged, english)
