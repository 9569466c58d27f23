"""Which rules a game is read under, and PDN under each of them."""

import random

import pytest
from draughts import Board as PeerBoard
from draughts import Move as PeerMove
from draughts.PDN import PDNReader, PDNWriter

from crownhead import Board, Game
from crownhead.notation.pdn import read_game, read_records, write_game, write_record
from crownhead.notation.pdn.mainline import parsed_main_line, plain_main_line
from crownhead.rules.ruleset import RULE_SETS, Rules

ANY_LETTERS = "1. c3-d4 f6-e5 2. d4:f6 g7:e5 *\n"
BACKWARD = '[FEN "W:Wd4:Bc3,h8"] 1. d4:b2 *\n'
ONLY_RUSSIAN = '[FEN "W:Wa3,h4:Bb4,d6,g3"] 1. h4:f2 *\n'
ONLY_BRAZILIAN = '[FEN "W:Wb6,d6:Bc7,f6"] 1. b6:d8 f6-e5 2. d6:f4 *\n'
RUSSIAN_OR_CZECH = '[FEN "W:WKa1,a3:Bb4,d6,g7"] 1. a1:h8 *\n'
DECLINED_BACKWARD = "1. c3-d4 f6-e5 2. d4:f6 g7:e5 3. a3-b4 e5-d4 4. b4-a5 *\n"


def verdicts(text, rules=None):
    """Give each game's rules, or else what there is to choose from."""
    return [r.rules.name if r.rules else r.error.candidates for r in read_records(text, rules)]


def random_game(rules, seed, plies=150):
    chance, game = random.Random(seed), Game(Board(rules=rules))
    while not game.outcome and game.node.ply < plies:
        game.play(chance.choice(game.board.legal_moves()))
    return game


@pytest.mark.parametrize(
    ("tags", "rules"),
    [
        ('[GameType "20"]', "international"),
        ('[GameType "20,W,10,10,N1,0"]', "international"),
        ('[GameType "20"] [Variant "Standard (international) checkers"]', "international"),
        ('[GameType "99"]', "international"),
        ('[GameType "25,W,8,8,A0,0"]', "russian"),
        ('[Variant "Russian checkers"]', "russian"),
        ('[GameType "26"]', "brazilian"),
        ('[GameType "21"] [Variant "Casual"]', "casual"),
        ('[Variant "american"]', "english"),
        ('[Variant "International 10x10"]', "international"),
        ('[Variant "Русские шашки"]', "russian"),
    ],
)
def test_tags_name_the_rules_and_outrank_a_choice(tags, rules):
    assert verdicts(f"{tags} *") == verdicts(f"{tags} *", "brazilian") == [rules]


@pytest.mark.parametrize(
    ("tags", "named"),
    [
        ('[GameType "22,W,8,8,N2,1"]', "Italian"),
        ('[GameType "23"]', "pool"),
        ('[GameType "29"]', "Czech"),
        ('[GameType "40"]', "Frisian"),
        ('[GameType "98"]', "Antidraughts"),
        ('[GameType "20"] [Variant "Breakthrough"]', "Breakthrough"),
        ('[Variant "Russian giveaway"]', "Russian giveaway"),
        ('[GameType "21,W,8,8,N2,1"]', "21,W,8,8,N2,1"),
        ('[GameType "2"]', '"2"'),
        ('[GameType "21"] [Variant "Russian"]', "different rules"),
        ('[Variant "Russian 10x10"]', "different rules"),
    ],
)
def test_other_games_are_refused_by_name(tags, named):
    [record] = read_records(f"{tags} 1. 32-28 *", "international")
    assert (record.game, record.error.candidates) == (None, [])
    assert named in str(record.error)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[Event "Mistrovstv\xed v \u010desk\xe9 d\xe1m\u011b"]' + ONLY_RUSSIAN, "Czech"),
        ('[Rules "Italian"] 1. 22-18 *', "Italian"),
        ('[Event "Rated Frisian game"] 1. 32-28 *', "Frisian"),
        ("1. 11-15 22-18 {Pool Checkers} *", "pool"),
        ("Here is a game of pool checkers that I played.\n1. 11-15 22-18 *", "pool"),
        ("I won this giveaway checkers match:\n1. 11-15 22-18 *", "giveaway"),
        ("Czech draughts, 2020\n\n" + ANY_LETTERS + ONLY_RUSSIAN, "Czech"),
    ],
)
def test_a_game_whose_words_name_another_is_refused_until_a_tag_says_otherwise(text, named):
    for record in read_records(text, "russian"):
        assert (record.game, record.error.code) == (None, "pdn_other_named")
        assert named in str(record.error)
    assert next(read_records('[GameType "25"]' + text)).rules


@pytest.mark.parametrize(
    "text",
    [
        "1. 11-15 22-18 {A trap of Pool Checkers} *",
        "1. 11-15 22-18 {In a game of pool checkers this would lose.} *",
        "I grew up on pool checkers, so go easy on me.\n\n1. 11-15 22-18 *\n1. 9-13 22-18 *",
        "Unlike Frisian draughts, this has no sideways jumps.\n1. 32-28 19-23 *",
    ],
)
def test_a_mere_mention_of_another_game_refuses_nothing(text):
    assert {(len(record.game.moves), record.error) for record in read_records(text)} == {(2, None)}


POOL = "1. 11-15 22-18 2. 15x22 25x18 3. 9-13 18-14 4. 10x17 21x14 5. 12-16 23-19 6. 16x23 27x18"
POOL += " 7. 13-17 14x21 *"
FRISIAN = "1. 32-28 17-21 2. 38-32 18x38 *"


@pytest.mark.parametrize(
    ("text", "chosen", "is_doubted"),
    [
        (POOL, None, True),
        (FRISIAN, None, True),
        (ONLY_RUSSIAN * 3 + DECLINED_BACKWARD, None, True),
        ("1. 11-15 23-19 2. 8-11 22-17 3. 9-15 *", None, False),
        ("1. 11-15 22-18 2. 15x24 *", None, False),
        ("1. 32-28 19-23 2. 28x17 *", None, False),
        (POOL, "english", False),
        ('[GameType "20"]' + FRISIAN, None, False),
        ("1. 11-15 22-18 2. 9-13 *", None, False),
        ("1. 11-15 (1. 11-17) 22-18 *", None, False),
    ],
)
def test_a_game_that_breaks_off_under_guessed_rules_may_be_another(text, chosen, is_doubted):
    *_, record = read_records(text, chosen)
    assert record.error.ply
    assert ("may be ones that Crownhead lacks" in str(record.error)) == is_doubted


def test_a_nation_or_a_game_of_the_other_board_refuses_nothing():
    assert verdicts('[Event "Italian Open"] [Round "Pool A"] 1. 11-15 *') == ["english"]
    assert verdicts('[Site "Czech Draughts Federation"] 1. 32-28 *') == ["international"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. 32-28 19-23\n1. 31-26 *", ["international"] * 2),
        ('[FEN "W:W31-50:B1-20"] *', ["international"]),
        ('[FEN "W:W19,26,27,32:B6,7,9,17"] 32-28 7-12 27-21 6-11', ["international"]),
        ('[FEN "W:W27:B6:H0:F35"] *', ["english"]),
        (ANY_LETTERS, [["russian", "brazilian", "english"]]),
        (BACKWARD, [["russian", "brazilian"]]),
        (ONLY_RUSSIAN, ["russian"]),
        (ONLY_BRAZILIAN, ["brazilian"]),
        (RUSSIAN_OR_CZECH, [["russian"]]),
        (RUSSIAN_OR_CZECH + BACKWARD, ["russian"] * 2),
        (ANY_LETTERS + ONLY_RUSSIAN + '[Event "Not played"] 1-0', ["russian"] * 3),
        (ANY_LETTERS + "1. 11-15 *\n" + ONLY_RUSSIAN, ["russian", "english", "russian"]),
        (
            ONLY_BRAZILIAN + BACKWARD + ONLY_RUSSIAN,
            ["brazilian", ["russian", "brazilian"], "russian"],
        ),
    ],
)
def test_without_tags_the_moves_of_a_file_settle_the_rules_or_the_reader_asks(text, expected):
    assert verdicts(text) == expected


def test_english_in_letters_is_offered_and_never_assumed():
    game = next(g for seed in range(9) if len((g := random_game("english", seed)).moves) > 40)
    letters = Rules.of("russian").square_name
    text = " ".join("-".join(letters(33 - square) for square in move.path) for move in game.moves)
    assert verdicts(text) == [["english"]]
    assert read_game(text, "english").moves == game.moves


def test_a_file_that_mostly_fits_nothing_is_not_taken_for_russian():
    records = list(read_records(ONLY_RUSSIAN + DECLINED_BACKWARD * 2))
    assert [record.error.code for record in records] == ["pdn_no_rules_fit"] * 3


def test_a_choice_holds_for_the_games_whose_form_allows_it_and_goes_into_an_export():
    text = ANY_LETTERS + "1. 11-15 *\n1. 32-28 *\n"
    assert verdicts(text, "brazilian") == ["brazilian", "english", "international"]
    assert verdicts(text, "casual") == ["casual", "casual", "international"]
    exported = "".join(map(write_record, read_records(text, "brazilian")))
    assert verdicts(exported) == ["brazilian", "english", "international"]
    assert read_game("1. 17-22 32-27", Rules.of("english", 10)).root.board == Board(10)


@pytest.mark.parametrize(
    ("text", "code", "candidates"),
    [
        ("1. 11-17", "illegal_move", []),
        ("1. 11-15 22-18 2. 9-13", "must_capture", ["casual"]),
        ('[FEN "B:W20:B28"] 1. 28-33', "illegal_move", ["international"]),
        ('[FEN "W:W18:B4,22"] 1. 18x25', "illegal_move", ["brazilian", "russian"]),
        ("1. 22-18 11-15", "pdn_white_first", ["brazilian", "russian"]),
        ('[GameType "21"] 1. 11-15 22-18 2. 9-13', "must_capture", []),
    ],
)
def test_a_faulty_english_game_keeps_its_error_with_the_rules_that_would_allow_it(
    text, code, candidates
):
    [record] = read_records(text)
    assert (record.rules, record.error.code) == (Rules.of(), code)
    assert record.error.candidates == candidates


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("1. 32-28 1-0", "2-0"),
        ("1. 32-28 1/2-1/2", "1-1"),
        ("1. 32-28 White resigned", "0-2"),
        ('[GameType "25"] [Result "2-0"] 1. c3-d4 White wins', "1-0"),
    ],
)
def test_a_result_is_read_and_written_as_its_rules_have_it(text, result):
    game = read_game(text)
    assert game.tags["Result"] == result
    assert f'[Result "{result}"]' in write_game(game)


def test_russian_is_read_as_it_is_typed():
    text = '[P1 "Ann"] [Variant "Russian"] 1. \u04413\u2013d4 f6-\u04355 2. d4\u0445f6 g7:e5x'
    game = read_game(text)
    assert (game.tags["White"], len(game.moves)) == ("Ann", 4)


def test_shorthand_is_played_where_it_can_mean_one_move():
    assert (
        read_game("1.\u0441d4 fe5 2.d:f6 ge5", "russian").moves
        == read_game(ANY_LETTERS, "russian").moves
    )
    assert str(read_game('[FEN "W:Wb2:Bc3,c5"] 1.b:b6', "russian").moves[0]) == "b2xd4xb6"
    two_ways = '[GameType "25"] [FEN "W:WKc5,c3:Bh6"] 1. cd4 hg5'
    assert "could be any of c5-d4, c3-d4" in str(next(read_records(two_ways)).error)
    assert str(read_game(two_ways + " 2. c3-b4").moves[0]) == "c5-d4"
    assert next(read_records("1. cd4 fe5 2. de5", "russian")).error.code == "must_capture"
    assert next(read_records("1. cd4", "english")).error.code == "pdn_unreadable"


def test_a_flying_jump_may_be_written_a_hop_at_a_time():
    game = read_game('[FEN "W:WK46:B37,19,1"] 1. 46x28 28x14 1-6')
    assert [str(move) for move in game.moves] == ["46x28x14", "1-6"]
    assert verdicts('[FEN "W:WKa1:Bc3,f6,b8"] 1. a1:d4 d4:h8') == [["russian", "brazilian"]]


def test_a_position_in_letters_above_the_moves_is_not_taken_for_a_title():
    game = read_game("W:Wc3,e3:Bb6,Kh8\n1. c3-b4 b6-a5", "russian")
    assert game.board.fen() == "W:Wb4,e3:BKh8,a5"
    [record] = read_records("White: c3, e3. Black: b6, h8\n1. c3-b4 b6-a5", "russian")
    assert record.error.code == "pdn_worded_position"


def test_letters_in_the_last_sentence_of_an_english_game_are_a_comment():
    game = read_game("1. 11-15 23-19\n\nThen came c3-d4 b6-a5")
    assert (len(game.moves), game.node.comment) == (2, "Then came c3-d4 b6-a5")


def test_an_ambiguous_flying_jump_is_written_with_the_landings_that_the_standard_names():
    start = Board.from_fen("W:WK47:B14,19,29,31,42", rules="international")
    written = set()
    for move in start.matching_moves("47x36"):
        (game := Game(start)).play(move)
        written.add(write_game(game).split()[-2])
    assert written == {"47x38x24x13x36", "47x38x20x9x36"}


def test_white_moves_first_and_a_variant_tag_for_other_rules_is_dropped():
    game = Game(Board.from_fen("B:Wd4,a1:Be5", rules="russian"), {"Variant": "English"})
    game.play("e5:c3"), game.play("a1-b2")
    assert write_game(game).split("\n")[:4] == [
        '[GameType "25"]',
        '[FEN "B:Wd4,a1:Be5"]',
        "",
        "1... e5xc3 2. a1-b2 *",
    ]


@pytest.mark.parametrize("rules", RULE_SETS, ids=repr)
def test_random_games_come_back_from_pdn_by_either_reader(rules):
    games = [random_game(rules, seed) for seed in range(8)]
    records = list(read_records("".join(map(write_game, games))))
    assert [record.game.board for record in records] == [game.board for game in games]
    assert [r.outcome and r.outcome.winner for r in records] == [
        game.outcome and game.outcome.winner for game in games
    ]
    quick = {record: line for record in records if (line := plain_main_line(record))}
    assert len(quick) > len(records) / 2
    assert list(quick.values()) == list(map(parsed_main_line, quick))


@pytest.mark.parametrize("name", ["international", "russian", "brazilian"])
def test_pydraughts_reads_what_we_write_and_we_read_what_it_writes(name):
    game = random_game(name, 0, plies=50)
    [theirs] = PDNReader(pdn_text=write_game(game)).games
    board = PeerBoard(theirs.variant)
    for text in theirs.moves:
        board.push(PeerMove(board, pdn_move=text))
    assert read_game(PDNWriter("", board).pdn_text).board == game.board
