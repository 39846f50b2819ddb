import pytest

from diceref.hearing.sound_alikes import confusions
from lexicon.context import Context, Dialect

CONTEXT = Context.mid_game("three-man", (), Dialect(wake_word="judge"), spoken=True)


@pytest.mark.parametrize(
    ("name", "others", "alike"),
    [
        ("Payne", ["Bob"], "pain"),
        pytest.param("Tré", [], "trey", marks=pytest.mark.pocketsphinx),
        pytest.param("Juan", [], "one", marks=pytest.mark.pocketsphinx),
        ("Kitty", [], "titty"),
        ("Dan", ["Ann", "Bob"], "Ann"),
        ("Shawn", ["Sean"], "Sean"),
        ("Kathryn", ["Catherine"], "Catherine"),
        ("Mary Ann", ["Marianne"], "Marianne"),
        ("Judge", [], "judge"),
    ],
)
def test_a_name_is_compared_by_its_sound(name, others, alike):
    assert confusions(name, others, CONTEXT)[0] == alike


def test_an_ordinary_table_gets_no_warning():
    names = ["Ann", "Bob", "Cat", "Dev", "José", "Oluwaseun", "Mary Jane", "Tom", "Priya", "Steve", "Lucy", "李"]
    assert [name for name in names if confusions(name, [other for other in names if other != name], CONTEXT)] == []
