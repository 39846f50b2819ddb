"""Properties of random whole evenings."""

import copy
import sys
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from diceref.evening.history import History
from engine import actions as do
from engine.dice import ways
from engine.events import Drinks
from engine.game import Awaiting
from engine.games import GAMES, HOUSE_RULES
from engine.referee import apply
from engine.refusals import Refusal
from engine.table import open_table
from lexicon.narrator import Narrator

NAMES = ("Ann", "Bob", "Cat", "Dev", "Eve")
MOVES = (
    *map(do.Dice, (*ways(3), *ways(2))),
    *map(do.Total, range(1, 13)),
    *(kind(flag) for kind in (do.Verdict, do.Flip, do.Answer) for flag in (True, False)),
    *(do.SayMexican(), do.Believe(), do.Call(), do.GiveUp(), do.Skip(), do.Sloppy(), do.MakeRule("no names")),
    *map(do.Crown, NAMES),
    *(do.Name((name,)) for name in NAMES),
    *(do.GiveDoubles(one, other) for one in NAMES for other in NAMES),
)
CHANGES = (
    *(kind(name) for kind in (do.Join, do.Leave, do.GoAway, do.ComeBack, do.GiveTurn) for name in NAMES),
    *(kind(one, other) for kind in (do.Leave, do.Rename) for one in NAMES for other in NAMES),
    *(do.Pause(), do.Resume(), do.End(), do.Cap(3), do.Cap(None), do.Penalise("Bob", 2), do.RewriteRule()),
    *(do.CountIn("sips"), do.PlayForPoints("Ann", on=True)),
    *map(do.SwitchGame, GAMES),
    *(do.SwitchHouseRule(rule, on) for rule in HOUSE_RULES for on in (True, False)),
)


def steps(table, actions):
    for action in actions:
        with suppress(Refusal):
            yield action, *apply(table, action)


@st.composite
def evenings(draw):
    """Each step as (table before, action, table after, events). Every kind of action that is possible is as likely."""
    chance = draw(st.randoms(use_true_random=True))
    table = open_table(chance.choice(list(GAMES)), NAMES[: chance.randint(3, 5)], chance.sample(HOUSE_RULES, 1))
    evening = []
    while len(evening) < 50 and not table.over:
        possible = list(steps(table, MOVES)) if chance.random() < 0.75 else []
        possible = possible or list(steps(table, CHANGES))
        kind = chance.choice(list(dict.fromkeys(type(step[0]) for step in possible)))
        evening.append((table, *chance.choice([step for step in possible if type(step[0]) is kind])))
        table = evening[-1][2]
    return evening


@settings(max_examples=40)
@given(evenings())
def test_drinks_rise_by_just_what_is_announced_and_only_for_those_present(evening):
    for before, action, after, events in evening:
        poured = {event.player: event.count for event in events if isinstance(event, Drinks)}
        assert all(0 < count <= (before.stakes.cap or 24) for count in poured.values())
        assert set(poured) <= set(before.seats.present)
        if isinstance(action, do.Rename):
            assert list(after.drinks.values()) == list(before.drinks.values())
        else:
            assert after.drinks == {name: before.drinks.get(name, 0) + poured.get(name, 0) for name in after.drinks}
            assert set(before.drinks) <= set(after.drinks)


@settings(max_examples=40)
@given(evenings())
def test_every_state_names_somebody_present_and_has_a_way_on(evening):
    for _, _, table, events in evening:
        now = table.standing
        assert {now.turn, now.three_man, now.claimant} - {None} <= set(table.seats.present)
        assert Narrator().tell(events, table)
        if not table.over:
            ways_on = {Awaiting.RESUME: [do.Resume()], Awaiting.PLAYERS: [do.Join("Zed")]}.get(now.awaiting, MOVES)
            assert any(after != table for _, after, _ in steps(table, ways_on))


@settings(max_examples=40)
@given(evenings())
def test_undo_restores_each_table_exactly(evening):
    history, tables = History(evening[0][0]), []
    for _, action, _, _ in evening:
        tables.append(copy.deepcopy(history.table))
        history.play("", (action,))
    for table in reversed(tables):
        history.undo()
        assert history.table == table


def test_the_engine_imports_only_the_standard_library():
    sources = (path.read_text() for path in Path(engine.__file__).parent.rglob("*.py"))
    imports = [line for source in sources for line in source.splitlines() if line.startswith(("import ", "from "))]
    assert {line.split()[1].split(".")[0] for line in imports} - sys.stdlib_module_names == {"engine"}
