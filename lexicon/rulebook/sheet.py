"""A game's rules on one page. It opens with how to play and an example round.

A row in the data may draw the `dice` of a name in `Facts.pictures`, or the `rolls` that it lists, and may hold only
`under` or `unless` a house rule. A row whose `dice` are none at this table is left out.
"""

from dataclasses import dataclass

from engine.dice import Roll
from engine.table import Stakes
from lexicon.narrator import Narrator
from lexicon.rulebook.facts import facts_for, line
from lexicon.rulebook.pages import pages
from lexicon.slang import faces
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


def cheat_sheet(game: str, house_rules: frozenset[str], stakes: Stakes, narrator: Narrator) -> tuple[Section, ...]:
    facts = facts_for(game, house_rules, stakes, narrator)
    dice = facts.pictures()
    sections = [
        Section(
            facts.say(section["heading"]),
            tuple(
                Row(
                    tuple(dice[row["dice"]] if "dice" in row else map(tuple, row.get("rolls", ()))),
                    facts.say(row["name"]),
                    facts.say(row["text"]),
                )
                for row in section["rows"]
                if row.get("under") in {None, *house_rules} and row.get("unless") not in house_rules
                if "dice" not in row or dice[row["dice"]]
            ),
        )
        for section in pages("rulebook", game)["sheet"]
    ]
    if own := tuple(Row(rolls, capitalised(words), line("own_row")) for rolls, words in facts.own_rows()):
        sections.append(Section(line("own_rows"), own))
    if narrator.slang:
        rows = (Row(((face.number,),), face.slang, capitalised(face.origin)) for face in faces().values())
        sections.append(Section(line("slang"), tuple(rows)))
    return tuple(sections)
