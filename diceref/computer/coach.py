"""Advice from the computer player's strategy. It uses only what the whole table knows."""

from fractions import Fraction

from diceref.computer.player import chance_of_calling
from engine.game import Awaiting
from engine.games.bluffing.round import Phase
from engine.odds import chance
from engine.table import Table
from lexicon.narration import Narration
from lexicon.narrator import Narrator, sentences

# The strategy mixes its answers. Within this of half and half, the advice admits it.
CLOSE = 0.1
# "Two times in three" is easier to take in than a truer fraction.
LARGEST_DENOMINATOR = 6


def advice(table: Table, narrator: Narrator) -> str:
    """Empty unless a claim that was heard is waiting for its answer."""
    claim = table.play.claim if isinstance(table.play, Phase) else None
    if table.standing.awaiting is not Awaiting.RESPONSE or not claim or claim.unheard:
        return ""
    line, calls, ranking = Narration.of(table, narrator).line, chance_of_calling(table), claim.ranking
    verdict = "call" if calls >= 0.5 else "believe"
    if claim.top:
        reason, odds = "top", chance(ranking.dice, ranking.is_top)
    elif ranking.equal_claims:
        reason, odds = "match", chance(ranking.dice, lambda roll: not ranking.beats(claim.roll, roll))
    else:
        reason, odds = "beat", ranking.chance_of_beating(claim.roll)
    rounded = _rounded(odds)
    times = "always" if rounded == 1 else "once" if rounded.numerator == 1 else "times"
    how_often = line("coach", times, times=rounded.numerator, out_of=rounded.denominator)
    close = abs(calls - 0.5) < CLOSE
    return sentences(line("coach", f"{verdict} close" if close else verdict), line("coach", reason, often=how_often))


def _rounded(odds: Fraction) -> Fraction:
    if odds < Fraction(1, LARGEST_DENOMINATOR):
        return Fraction(1, round(1 / odds))
    return odds.limit_denominator(LARGEST_DENOMINATOR)
