"""The rules of the current game on one page."""

from dataclasses import dataclass

from engine.dice import Roll, ways
from engine.games.mexican.ranking import MEXICAN
from engine.games.three_man.rulings import RULINGS, rulings_for
from engine.table import Table
from lexicon.narrator import Narrator
from lexicon.rulebook.facts import Facts
from lexicon.slang import faces
from lexicon.wording import load
from lexicon.words import capitalised


@dataclass(frozen=True)
class Row:
    dice: tuple[Roll, ...]
    """Rolls to draw beside the text; there may be none."""
    name: str
    text: str


@dataclass(frozen=True)
class Section:
    heading: str
    rows: tuple[Row, ...]


def cheat_sheet(table: Table, narrator: Narrator) -> tuple[Section, ...]:
    facts = Facts(table.game, table.house_rules, table.stakes, narrator)
    dice = _dice(facts)
    sections = [
        Section(
            facts.say(section["heading"]),
            tuple(
                Row(dice[row["dice"]] if "dice" in row else (), row["name"], facts.say(row["text"]))
                for row in section["rows"]
                if row.get("under") in {None, *table.house_rules} and row.get("unless") not in table.house_rules
            ),
        )
        for section in load(f"rulebook-{table.game}")["sheet"]
    ]
    if narrator.slang:
        rows = (Row(((face.number,),), face.slang, capitalised(face.origin)) for face in faces().values())
        sections.append(Section(load("rulebook")["line"]["slang"], tuple(rows)))
    return tuple(sections)


def _dice(facts: Facts) -> dict[str, tuple[Roll, ...]]:
    """The rolls that the data can name. A long run is shown by its two ends."""
    plain, triples, mexicans = facts.tiers
    return {
        "plain": (plain[0], plain[-1]),
        "triples": (triples[0], triples[-1]),
        "mexicans": tuple(mexicans),
        "three two one": (MEXICAN,),
        "empty": tuple(sorted(roll for roll in ways(2) if not rulings_for(roll))),
        **{ruling.name: tuple(sorted(ruling.rolls)) for ruling in RULINGS},
    }
