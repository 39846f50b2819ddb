from diceref.evening.conversation import Conversation
from diceref.evening.history import History
from diceref.evening.honours import honours
from diceref.evening.house import House
from diceref.evening.reply import Manners
from engine.table import open_table


def sentences(game, *lines, players=("Ann", "Bob", "Cat"), rules=()):
    referee = Conversation(History(open_table(game, players, rules)), House(), Manners())
    for line in lines:
        assert referee.read(line).change, line
    return [honour.sentence for honour in honours(referee.history)]


def test_bluffing_honours_and_none_for_the_one_who_drank_most():
    assert sentences("mexican", "631", "bullshit", "it's true", "655", "bullshit", "he was bluffing") == [
        "Best bluffer: Ann, who fooled the caller once.",
        "Sharpest caller: Cat, who caught a bluff.",
        "Lowest score: Ann and Cat, on zero.",
    ]


def test_a_shared_honour_names_everybody_and_a_level_score_is_none():
    lines = ("631", "bullshit", "she was bluffing", "655", "bullshit", "he was bluffing")
    assert sentences("mexican", *lines, players=("Ann", "Bob")) == [
        "Sharpest caller: Ann and Bob, who caught a bluff each."
    ]


def test_most_wins_comes_first_and_there_are_four_at_most():
    lines = ("six four", "I call", "it's true", "rematch", "six five", "I call", "it was a bluff", "rematch", "Mia")
    said = sentences("mia", *lines, "I call", "it's true", players=("Ann", "Bob"), rules=["lives=1"])
    assert (said[0], len(said)) == ("Most wins: Bob, with two.", 4)


def test_three_man_has_honours_of_its_own():
    lines = ("Cat is three man", "referee, it's Ann's turn", "five one", "five two", "four four", "skip")
    titles = [each.partition(":")[0] for each in sentences("three-man", *lines)]
    assert titles == ["Longest streak", "Lowest score", "Most doubles", "Life of the party"]


def test_an_evening_without_a_move_has_none():
    assert sentences("mexican") == []
