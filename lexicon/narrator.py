"""The referee's wording, filled in as the table likes to hear it. What to say about a game is in narration.py."""

from dataclasses import dataclass

from engine.dice import Roll, digits
from engine.games import GAMES
from engine.refusals import Refusal
from lexicon.context import WAKE_WORD
from lexicon.meanings import Doubt, Unclear
from lexicon.slang import in_numbers, in_slang
from lexicon.wording import load, load_for
from lexicon.words import capitalised, number_words


def game_title(game: str) -> str:
    return str(load("replies", game)["title"])


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


@dataclass(frozen=True)
class Narrator:
    slang: bool = False
    wake_word: str = WAKE_WORD
    digits: bool = False
    """The dice are to be read, and not heard."""

    def line(self, section: str, key: str, /, **facts: str | int) -> str:
        return self.fill(load_for("replies")[section][key], **facts)

    def fill(self, template: str, /, **facts: str | int) -> str:
        words = {name: number_words(fact) if isinstance(fact, int) else fact for name, fact in facts.items()}
        words |= {capitalised(name): capitalised(fact) for name, fact in words.items()}
        return template.format(wake=self.wake_word, **words)

    def dice(self, roll: Roll) -> str:
        return digits(roll) if self.digits else in_slang(roll) if self.slang else in_numbers(roll)

    def refuse(self, refusal: Refusal) -> str:
        """Before there is a table."""
        titled = {name: game_title(str(fact)) if name == "game" else fact for name, fact in refusal.facts.items()}
        wordings = {why: words for game in GAMES for why, words in load_for("replies", game)["refusal"].items()}
        return self.fill(wordings[refusal.why], **titled)

    def ask_again(self, unclear: Unclear) -> str:
        dice = self.line("dice", str(unclear.number)) if unclear.why is Doubt.COUNT else ""
        return self.line("unclear", unclear.why, number=unclear.number, dice=dice)
