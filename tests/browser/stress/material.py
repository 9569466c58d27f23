"""What the clicker is given: links to follow, files to open, texts to type and a tour to make."""

from io import BytesIO
from itertools import cycle
from urllib.parse import urlencode

from crownhead import Board, Game
from crownhead.app.embed.packing import pack
from crownhead.app.embed.replay import replay_of
from crownhead.app.embed.solution import solution_from
from crownhead.app.practice import exercises
from crownhead.coach.lessons.course import stages
from crownhead.notation.link import link_params
from crownhead.notation.pdn import read_game, write_game
from crownhead.rules.ruleset import RULE_SETS, RULES_NAMES

TRAP = "1. 10-15 23-19 2. 6-10 22-17 3. 11-16 17-13 4. 16x23 13x6 5. 2x9 27x2"
PROBLEMS = """[Event "Kings"] [FEN "W:WK32:BK1"] 1/2-1/2 [Event "Jump"] [FEN "W:W19:B15"] 0-1
[Event "Two kings"] [FEN "B:WK14,K18:BK1"] 0-1 [FEN "W:W99"] * 1. 11-15 22-18 2. 9-13 1-0"""
FENS = ["W:W6,22,29:B18,K19", "B:W6,14,15,23,29:B1,4", "W:W29:B22,25", "W:WK1,45:B4,20", "B:W:B"]
TEXTS = [*FENS, "11-15", "22x15", "c3-d4", "9 14", "0-0", "1940-1955", "", "<b>王</b>", TRAP]
PICTURED = "......../......../.d...d../..l...../......../l...D.../...l..../........"


def random_game(random, rules, plies):
    game = Game(Board(rules=rules))
    while game.node.ply < plies and not game.outcome:
        game.play(random.choice(game.board.legal_moves()))
    return game


def query(game):
    return urlencode(link_params(game))


def named(rules):
    return f"rules={rules.name}&size={rules.size}"


def lesson(random, rules):
    return f"{named(rules)}&stage={random.choice(list(stages(rules)))}"


def links(random):
    """Return addresses, sound and unsound."""
    games = [random_game(random, rules, plies) for rules in RULE_SETS for plies in (8, 60)]
    queries = [*map(query, [read_game(TRAP), *games]), query(games[1])[:-9]]
    queries += [f"fen={fen}&size={size}" for fen, size in zip(FENS, cycle((8, 10, 8, 10)))]
    starts = ["", "level=novice&size=10", "mode=two&size=10", "level=master&size=8", "size=9"]
    starts += ["mode=cpu&level=matched&clock=3+2", "clock=0.05+0", "clock=none"]
    starts += [f"rules={name}" for name in (*RULES_NAMES, "italian")]
    starts += ["rules=russian&fen=W:WKa1:Bc3,f4,b6", "rules=international&fen=W:WK46,36:B37,14,31"]
    positions = [f"fen={fen}" for fen in FENS]
    ways = [f"way={way}" for way in ("rated", "daily", "run", "themes", "mistakes", "none")]
    ways += [f"way=daily&rules={name}" for name in RULES_NAMES] + ["way=themes&theme=sacrifice"]
    lessons = [lesson(random, rules) for rules in RULE_SETS]
    tails = {
        "learn.html#view=lesson&": [*lessons, "stage=none", "stage=moving&task=none"],
        "index.html#mode=puzzles&": [*ways, *queries[::4]],
        "analyse.html#": queries,
        "analyse.html#view=review&": [*queries, *[queries[0]] * 5],
        "analyse.html#view=collection&": queries,
        "analyse.html#view=library&shelf=": ["games", "studies", "collections", "progress", "bin"],
        "index.html#": [*starts, *positions, "mode=account"],
        "index.html#mode=practice&ending=": [*random.sample(sorted(exercises()), 9), "none"],
        "index.html#mode=room&": [*positions, "room=BBBBBBBB", "side=white", "clock=0.05+0"],
        "index.html#mode=random&": ["", "rules=italian", "clock=0.05+0"],
    }
    return [page + tail for page in tails for tail in tails[page]]


def files(random, screenshot):
    """Return each file's bytes, as a character each."""
    many = [write_game(random_game(random, rules, 10)) for rules in RULE_SETS * 9]
    texts = {"many.pdn": "\n".join([PROBLEMS, *many]), "problems.pdn": PROBLEMS}
    texts |= {"one.pdn": TRAP, "cut.pdn": texts["many.pdn"][:700], "empty.pdn": ""}
    board = screenshot(PICTURED).reduce(2)
    pictures = {"board.png": png(board), "blank.png": png(board.crop((0, 0, 40, 300)))}
    return texts | pictures | {"cut.png": pictures["board.png"][:700]}


def png(image):
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue().decode("latin-1")


def tour(random):
    """Return a stop on every screen, and in every part of one that is hard to come upon.

    Every rule set has a stop that is sure to show a board.
    """
    rule_sets = cycle(random.sample(RULE_SETS, len(RULE_SETS)))

    def stop(screen, href, **part):
        return {"screen": screen, "href": href, **part}

    def game():
        return query(random_game(random, next(rule_sets), 6))

    return [
        stop("analyse", f"analyse.html#{game()}"),
        stop("online", f"index.html#mode=room&{named(next(rule_sets))}", part="online game"),
        stop("collection", "analyse.html#view=collection", part="game list", drop="problems.pdn"),
        stop("lesson", f"learn.html#view=lesson&{lesson(random, next(rule_sets))}"),
        stop("analyse", f"analyse.html#{game()}", part="study", press="[data-t='study.save']"),
        stop("review", f"analyse.html#view=review&{game()}"),
        stop("online", f"index.html#mode=random&{named(next(rule_sets))}", part="online game"),
        stop("library", "analyse.html#view=library&shelf=games"),
        stop("puzzles", f"index.html#mode=puzzles&way=rated&{named(random.choice(RULE_SETS))}"),
        stop("analyse", "analyse.html#size=8", part="picture", drop="board.png"),
        stop("practice", f"index.html#mode=practice&ending={random.choice(sorted(exercises()))}"),
        stop("learn", "learn.html"),
        stop("play", f"index.html#{named(random.choice(RULE_SETS))}"),
        stop("learn", "learn.html", part="settings", press="header button"),
        stop("analyse", f"analyse.html#{game()}", part="embedding", press="[data-t$='.embed']"),
    ]


def embed(random):
    """Return the address of an embed's frame."""
    rules = random.choice(RULE_SETS)
    game = random_game(random, rules, 6)
    frames = [
        {"show": "game", "game": pack(replay_of(game))},
        {"show": "puzzle", "solution": pack(solution_from(game.root))},
        {"show": "puzzle", "fen": "B:WK32:BK14,K15"},
        {"show": "play", "rules": rules.name, "size": rules.size},
    ]
    addresses = [f"embed.html?embed#{urlencode(frame)}" for frame in frames]
    return random.choice([*addresses, f"analyse.html?embed#{query(game)}"])
