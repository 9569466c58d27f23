"""`crownhead train`: make the evaluation, search constants, opening book or picture reader."""

from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

from crownhead import CrownheadError, Rules
from crownhead.cli import options
from crownhead.rules.ruleset import RULES_NAMES


def add_arguments(parser: ArgumentParser) -> None:
    kinds = parser.add_subparsers(dest="kind", required=True)
    network = kinds.add_parser("network", help="train the evaluation by self-play")
    search = kinds.add_parser("search", help="fit the search's constants by self-play")
    book = kinds.add_parser("book", help="grow the 8x8 opening book")
    pictures = kinds.add_parser("pictures", help="train the picture reader on boards that it draws")
    for kind in network, book, pictures:
        kind.add_argument("folder", type=Path, metavar="DIR", help="keeps the work and the result")
    options.add_rules(network)
    network.add_argument(
        "--start-from", choices=RULES_NAMES, help="the packaged network of these rules"
    )
    network.add_argument("--generations", type=options.count, default=10, help="in all")
    network.add_argument("--positions", type=options.count, default=8_000_000, help="a generation")
    network.add_argument("--nodes", type=options.count, default=400, help="a move, about")
    network.add_argument("--passes", type=options.count, default=8, help="samples a new position")
    network.add_argument("--rate", type=float, default=6e-3, help="of learning")
    network.add_argument("--seed", type=options.count, default=1)
    for kind in network, book:
        kind.add_argument("--processes", type=options.count, help="(default: one a core)")
    options.add_rules(search)
    search.add_argument("--rounds", type=options.count, default=100)
    search.add_argument("--pairs", type=options.count, default=30, help="of games, a round")
    search.add_argument("--nodes", type=options.count, default=20_000, help="a move")
    search.add_argument("--seed", type=options.count, default=1)
    book.add_argument("--positions", type=options.count, default=20_000, help="in all")
    book.add_argument("--nodes", type=options.count, default=600_000, help="a position")
    pictures.add_argument("--boards", type=options.count, default=36_000)
    pictures.add_argument("--passes", type=options.count, default=4, help="over the boards")
    pictures.add_argument("--seed", type=options.count, default=1)


def _train_pictures(args: Namespace) -> int:
    if not find_spec("torch"):
        raise CrownheadError("extra_missing", "this needs the extra `vision`, which brings PyTorch")
    from crownhead.lab.pictures.train import train

    for done, loss in enumerate(train(args.folder, args.seed, args.boards, args.passes), 1):
        print(f"pass {done}: loss {loss:.3f}", flush=True)
    return 0


def _train_search(args: Namespace) -> int:
    from crownhead.lab.spsa import fit_search

    rounds = fit_search(options.rules_of(args), args.rounds, args.pairs, args.nodes, args.seed)
    for done, constants in enumerate(rounds, 1):
        values = ", ".join(f"{name} {value}" for name, value in constants.items())
        print(f"round {done}: {values}", flush=True)
    return 0


def _train_book(args: Namespace) -> int:
    from crownhead.lab.bookmaker import grow_book

    for searched in grow_book(args.folder, args.positions, args.nodes, args.processes):
        print(f"{searched} of {args.positions} positions", flush=True)
    return 0


def _train_network(args: Namespace) -> int:
    if not find_spec("scipy"):
        raise CrownheadError("extra_missing", "training needs the extra `lab`, which brings SciPy")
    from crownhead.lab.train import Recipe, start_from, train

    rules = options.rules_of(args)
    if args.start_from:
        start_from(args.folder, rules, Rules.of(args.start_from, rules.size))
    recipe = Recipe(rules, args.seed, args.positions, args.nodes, args.passes, args.rate)
    for generation, loss in train(args.folder, recipe, args.generations, args.processes):
        print(f"generation {generation}: mean squared error {loss:.5f}", flush=True)
    return 0


def run(args: Namespace) -> int:
    trainers = {
        "network": _train_network,
        "search": _train_search,
        "book": _train_book,
        "pictures": _train_pictures,
    }
    return trainers[args.kind](args)
