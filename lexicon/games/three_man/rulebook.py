"""Three-Man's facts and worked-out answers: what each roll does, who has the title, and how long a turn lasts."""

from collections import Counter
from fractions import Fraction

from engine.dice import Roll, totalling, ways
from engine.games.three_man import odds
from engine.games.three_man.moves import Crown
from engine.games.three_man.rules import DICE, Turn
from engine.games.three_man.rulings import RULINGS, Ask, Ruling, Seat
from engine.odds import chance, chance_of_roll
from engine.referee import legal
from lexicon.rulebook import chances, progress
from lexicon.rulebook.facts import Fact, Facts
from lexicon.rulebook.figures import Chart, Line, chance_in_words
from lexicon.rulebook.lookup import Lookup, by_name, names
from lexicon.wording import load
from lexicon.words import listed

# The streaks that players liken to being struck by lightning and to winning a lottery.
LIGHTNING, LOTTERY = 59, 72
CHARTED_STREAKS = (*range(1, 13), 15, 18, 24, 30, LIGHTNING, LOTTERY)
# The concepts that name a ruling.
NAMED_RULINGS = {"rule": "make_rule", "minority": "minority", "nose": "nose", "social": "social"}


class ThreeManFacts(Facts):
    @property
    def rulings(self) -> tuple[Ruling, ...]:
        """The roll sheet in force."""
        return RULINGS

    def rulings_for(self, roll: Roll) -> list[Ruling]:
        return [ruling for ruling in self.rulings if roll in ruling.rolls]

    def empty_rolls(self) -> list[Roll]:
        return sorted(roll for roll in ways(DICE) if not self.rulings_for(roll))

    def example_turn(self) -> dict[str, Roll]:
        """A three, another roll that only costs somebody a drink, and one that ends the turn."""
        good = [roll for roll in sorted(ways(DICE), reverse=True) if self.rulings_for(roll)]
        good.sort(key=lambda roll: sum(1 if isinstance(each.effect, Seat) else 2 for each in self.rulings_for(roll)))
        first, second = (next(roll for roll in good if (3 in roll) is three) for three in (True, False))
        return {"first": first, "second": second, "last": self.empty_rolls()[-1]}

    def dice(self, roll: Roll) -> str:
        """Rolls are traditionally said low die first."""
        return super().dice(roll[::-1] if len(roll) == DICE else roll)

    def effect(self, *effects: Seat | Ask, face: int | None = None) -> str:
        """What the rulings do, added up. `face` is the number on doubles, if it is known."""
        given = self.drinks(face) if face else self.line("as_one_die_shows", unit=self.stakes.unit)
        wording = load("rulebook", self.game)["effect"]
        return ", and ".join(
            self.narrator.fill(wording[effect.name.lower()], drinks=self.drinks(count), given=given)
            for effect, count in Counter(effects).items()
        )

    def figures(self) -> dict[str, Fact]:
        mean = odds.mean_drinks(Seat.THREE_MAN)
        figures = super().figures() | {
            "empty_rolls": self.any_of(self.empty_rolls()),
            "mean_streak": f"{float(odds.mean_streak()):g}",
            "mean_drinks": self.line("every", count=mean.numerator, rolls=mean.denominator),
            "chance_of_three": chance_in_words(chance(DICE, lambda roll: 3 in roll)),
        }
        for ruling in self.rulings:
            figures |= {ruling.name: self.effect(ruling.effect), f"{ruling.name}_rolls": self.any_of(ruling.rolls)}
        for name, roll in self.example_turn().items():
            effect = self.effect(*(ruling.effect for ruling in self.rulings_for(roll)), face=roll[0])
            figures |= {f"{name}_roll": self.dice(roll), f"{name}_effect": effect}
        brief = load("rulebook", self.game)["in_brief"]
        rulings = [
            brief[each.name].format(rolls=self.any_of(each.rolls)) for each in self.rulings if each.name in brief
        ]
        return figures | {"all_rulings": listed(rulings)}

    def pictures(self) -> dict[str, list[Roll]]:
        example = {name: [roll] for name, roll in self.example_turn().items()}
        return example | {"empty": self.empty_rolls()} | {ruling.name: sorted(ruling.rolls) for ruling in self.rulings}

    def charts(self) -> list[Chart]:
        notes = {roll: ", ".join(ruling.name for ruling in self.rulings_for(roll)) for roll in ways(DICE)}
        rolls = [Line(roll, {"rolled": chance_of_roll(roll)}, notes[roll] or self.line("pass")) for roll in notes]
        streaks = [
            Line(length, {"exactly": odds.chance_of_exact_streak(length), "at_least": odds.chance_of_streak(length)})
            for length in CHARTED_STREAKS
        ]
        return [Chart(self.line("rolls"), "dice", rolls), Chart(self.line("streaks"), "streak", streaks)]


Asked = Lookup[ThreeManFacts]


def what_it_does(asked: Asked) -> str:
    facts, terms = asked.facts, asked.question.all("two_dice")
    rolls = [terms[0].roll("two_dice")] if terms else list(totalling(asked.question.total))
    if len(rolls) != 1:
        return asked.say("total" if rolls else "one", total=asked.question.total, rolls=facts.any_of(rolls))
    rulings, dice = facts.rulings_for(rolls[0]), facts.dice(rolls[0])
    if not rulings:
        return asked.say("nothing", dice=dice)
    effect = facts.effect(*(ruling.effect for ruling in rulings), face=rolls[0][0])
    if name := load("rulebook", facts.game)["known_as"].get(rulings[0].name):
        return asked.say("named", dice=dice, name=name, effect=effect)
    retaliating = rulings[0].effect is Ask.DOUBLES and "retaliation" in facts.house_rules
    return asked.say("retaliating" if retaliating else "", dice=dice, effect=effect)


def who_is_three_man(asked: Asked) -> str:
    if isinstance(turn := asked.table.play, Turn):
        return asked.say(player=turn.three_man)
    return asked.say("nobody" if asked.in_play else "other_game")


def uncrowned(asked: Asked) -> str:
    if not isinstance(turn := asked.table.play, Turn):
        return asked.say("nobody")
    waiting = [player for player in asked.table.seats.present if player not in turn.crowned]
    return asked.say(players=names([*map(asked.table.seats.name, waiting)])) if waiting else asked.say("everybody")


def _streak(asked: Asked) -> int:
    return asked.table.play.streak if isinstance(asked.table.play, Turn) else 0


def streak_so_far(asked: Asked) -> str:
    return asked.say(length=_streak(asked))


def what_to_say(asked: Asked) -> str:
    crowns = [move.player for move in legal(asked.table).asides if isinstance(move, Crown)] if asked.in_play else []
    return progress.what_to_say(asked, heir=crowns[0] if crowns else "")


def odds_of_roll(asked: Asked) -> str:
    question = asked.question
    named = [ruling for ruling in asked.facts.rulings if question.has(NAMED_RULINGS.get(ruling.name, ""))]
    if question.has("two_dice", "three_dice", "triples", "doubles") or (question.has("total", "face") and not named):
        return chances.odds_of_roll(asked)
    if named:
        return chances.odds_of(asked, asked.say(named[0].name), DICE, named[0].rolls.__contains__)
    if question.has("three_man"):
        return chances.odds_of(asked, asked.say("three_man"), DICE, lambda roll: 3 in roll)
    return chances.odds_of(asked, asked.say("passing"), DICE, asked.facts.empty_rolls().__contains__)


def odds_of_streak(asked: Asked) -> str:
    question, exactly = asked.question, asked.question.has("exactly")
    if counts := question.all("length") or question.all("number"):
        length = chances.times_running(question) or counts[0].number
    else:
        length = (question.has("now", "that") and _streak(asked)) or 1
    length += question.has("more_than")
    words = chance_in_words(odds.chance_of_streak(1), length, odds.chance_of_passing() if exactly else Fraction(1))
    rolls = asked.say("one" if length == 1 else "several", length=length)
    return asked.say("exactly" if exactly else "", rolls=rolls, chance=words)


def legend(asked: Asked) -> str:
    first, second = (chance_in_words(odds.chance_of_streak(length)) for length in (LIGHTNING, LOTTERY))
    return asked.say(lightning=LIGHTNING, lightning_odds=first, lottery=LOTTERY, lottery_odds=second)


FACTS = ThreeManFacts
ANSWERS = by_name(what_it_does, who_is_three_man, uncrowned, streak_so_far, what_to_say)
ANSWERS |= by_name(odds_of_roll, odds_of_streak, legend)
