"""How likely each extension is when nobody knows who spoke.

A bare "nah" may then be anybody's, so the words decide between a move and talk, with their own chances. How usual a
move is only chooses among the accounts that it fits.
"""

from collections.abc import Iterator, Sequence
from math import exp, log

from diceref.following import by_voice
from diceref.following.accounts import Account, Extension, moves_at
from diceref.following.evidence import Evidence, Reading
from diceref.following.positions import Gap
from engine.actions import Skip
from engine.game import TOTAL_WAITS
from engine.habits import Wording

# After the reply to some dice, the table says them again for this long.
ECHO_SECONDS = 1.5
# After this long, a table has as often as not settled a question among themselves, and played on.
LULL_SECONDS = 15
# Moves that are at least this usual count alike.
ORDINARY = 0.005
# The shares of: remarks that come from the one who is to move, and dice not made out that still stood as a move.
FROM_THE_PLAYER, GARBLED_MOVE = 0.05, 0.45
# How seldom a player attempts a move that cannot be made, and a move goes unheard.
MISFIT, UNHEARD = 0.1, 0.02


def scored(accounts: Sequence[Account], evidence: Evidence) -> Iterator[tuple[Extension, float]]:
    found = [each for account in accounts for each in _chances(account, accounts, evidence) if each[1] > 0]
    fits = [_fit(extension) for extension, _ in found]
    best = max(filter(None, fits), default=1)
    for (extension, chance), fit in zip(found, fits, strict=True):
        yield extension, extension.account.score + log(chance * (fit or best) / best)


def is_an_echo(account: Account, evidence: Evidence) -> bool:
    is_soon = evidence.waited is not None and evidence.waited <= ECHO_SECONDS
    if not is_soon or account.recent.move != account.recent.thrown:
        return False
    what = by_voice.repeated(Extension(account, Gap((), account.position), None), evidence)
    # After doubles, a number may be the next die.
    return what == "dice" or (what == "total" and account.position.standing.awaiting not in TOTAL_WAITS)


def _fit(extension: Extension) -> float | None:
    if not extension.reading or extension.reading.wording is Wording.IMPLIED:
        return None
    *earlier, last = extension.actions
    return min(ORDINARY, (extension.gap.end.after(*earlier) or extension.gap.end).usual(last))


def _chances(account: Account, accounts: Sequence[Account], evidence: Evidence) -> Iterator[tuple[Extension, float]]:
    here = account.position
    talk, said = Extension(account, Gap((), here), None), evidence.readings(here.standing)
    if is_an_echo(account, evidence):
        yield talk, 1
        return
    moves = list(_worded(account, talk.gap, evidence))
    attempted = sum(each.chance for each in said)
    failed = attempted - sum(chance for _, chance in moves)
    # A question that is settled without a word leaves only this sign: the next words come late, or do not fit it.
    is_late = evidence.waited is not None and evidence.waited > LULL_SECONDS
    if dropped := next((gap for gap in here.gaps if gap.actions == (Skip(),) and (is_late or failed > 1 / 2)), None):
        moves += ((each, chance * (1 if is_late else UNHEARD)) for each, chance in _worded(account, dropped, evidence))
    rest = max(0, 1 - attempted) + MISFIT * failed
    # Said twice, it is no likelier to have been a move.
    hints = [
        (each, rest * share)
        for each, share in (_hinted(talk, evidence) if account.is_announced and rest else ())
        if each.end and not any(each.end.is_same(other.position) for other in accounts)
    ]
    yield from (*moves, *hints, (talk, rest - sum(chance for _, chance in hints)))


def _worded(account: Account, gap: Gap, evidence: Evidence) -> Iterator[tuple[Extension, float]]:
    for reading in evidence.readings(gap.end.standing):
        if reading.actions and reading.by in (None, gap.end.turn) and gap.end.after(*reading.actions):
            yield Extension(account, gap, reading), reading.chance


def _hinted(talk: Extension, evidence: Evidence) -> list[tuple[Extension, float]]:
    """What words that make no move by themselves may turn out to have been."""
    here = talk.gap.end
    if any(not each.actions and each.chance > 1 / 2 for each in evidence.readings(here.standing)):
        is_echo = evidence.waited is not None and evidence.waited <= ECHO_SECONDS
        stand_ins = here.table.playing.habits.garbled if here.standing.claim and not is_echo else ()
        return [(talk._replace(reading=Reading((action,))), GARBLED_MOVE) for action in stand_ins]
    if any(each.wording is Wording.PHRASE for each in evidence.readings(here.standing)):
        return []
    readings = [None, *(Reading(each.actions) for each in moves_at(here, evidence, here.turn) if not each.by)]
    options, score = [talk._replace(reading=each, speaker=here.turn) for each in readings], by_voice.Scorer(evidence)
    odds = [exp(score(by_voice.of_utterance(each, evidence))) for each in options]
    return [(each, FROM_THE_PLAYER * own / sum(odds)) for each, own in zip(options[1:], odds[1:], strict=True)]
