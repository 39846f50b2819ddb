"""Announce, ask or stay silent: whichever costs least on average. This is the one place that decides."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from math import exp

from diceref.following.accounts import Account
from diceref.following.positions import Position
from engine.habits import Wording

# A penalty of more drinks than this is that much worse to infer wrongly.
SMALL_PENALTY = 4


@dataclass(frozen=True)
class Costs:
    """The unit is the delay of a question that has to be answered before play goes on."""

    silence: float
    """After a move."""
    silence_when_due: float
    """After dice, or after an answer that the referee has asked for."""
    silence_on_a_penalty: float
    falling_behind: float
    """For each further move that has not been announced, and each announcement that was wrong."""
    question: float
    unanswered: float
    """The share of questions that get no answer, and so cost what silence does too."""
    needless_question: float
    second_option: float
    wrong_move: float
    wrong_turn: float
    """The words did make that move, but the game stood elsewhere."""
    wrong_call: float
    """On top of those two, like the next, for a move that bars a correction."""
    lost_penalty: float
    """For playing on past one that was owed."""
    wrong_charge: float
    """Or for a move that a computer player will answer."""
    standing_charge: float
    """For leaving a wrong one in the totals."""
    late_charge: float
    """However sure it seems, for one that rests on earlier words which were not announced."""
    taking_back: float
    wording: Mapping[Wording, float] = field(default_factory=dict)
    """For acting on such words, however sure they seem."""


# Without voices, the next words seldom settle a doubt, and a table that lets questions pass has often lost the referee
# the turn. With voices, it is better to wait than to ask.
BY_WORDS = Costs(
    silence=3, silence_when_due=4.7, silence_on_a_penalty=0, falling_behind=0,
    question=1, unanswered=0, needless_question=1, second_option=0.1,
    wrong_move=6, wrong_turn=0.5, wrong_call=2.5, lost_penalty=2.5, wrong_charge=2.5,
    standing_charge=0, late_charge=8, taking_back=1,
    wording={Wording.IDIOM: 0.8, Wording.HEDGED: 3, Wording.IMPLIED: 3},
)  # fmt: skip
BY_VOICE = Costs(
    silence=0.8, silence_when_due=1, silence_on_a_penalty=1, falling_behind=0.4,
    question=0.45, unanswered=0.6, needless_question=1, second_option=0.1,
    wrong_move=1.5, wrong_turn=0.8, wrong_call=0.2, lost_penalty=1, wrong_charge=12,
    standing_charge=3, late_charge=0, taking_back=1.5,
    wording={Wording.IDIOM: 0.35},
)  # fmt: skip
# The chances are fitted on typed words, so by ear they are too sure. A wrong move then also mislabels a voice.
BY_EAR = replace(BY_VOICE, wrong_move=2.5, wrong_charge=20)


class Choice(Enum):
    SILENCE = auto()
    ASK = auto()
    ANNOUNCE = auto()


@dataclass(frozen=True)
class Decision:
    choice: Choice = Choice.SILENCE
    accounts: tuple[Account, ...] = ()
    """The one to announce, or the one or two to ask about."""


def decide(accounts: Sequence[Account], announced: Position, costs: Costs) -> Decision:
    """The accounts come likeliest first, and their chances add up to one."""
    return min(_options(accounts, announced, costs), key=lambda option: option[1])[0]


def decide_alone(chance: float, wording: Wording, is_due: bool) -> Choice:
    """The same for an utterance that stands outside any game, where it is one move or else talk."""
    costs = BY_WORDS
    expected = {
        Choice.ANNOUNCE: (1 - chance) * costs.wrong_move + costs.wording.get(wording, 0),
        Choice.ASK: costs.question + (1 - chance) * costs.needless_question,
        Choice.SILENCE: chance * (costs.silence_when_due if is_due else costs.silence),
    }
    return min(expected, key=expected.__getitem__)


def _options(accounts: Sequence[Account], announced: Position, costs: Costs) -> Iterator[tuple[Decision, float]]:
    weighed = [(each, exp(each.score), _of_silence(each, announced, costs)) for each in accounts]
    yield Decision(), sum(chance * silence for _, chance, silence in weighed)
    news = [each for each in accounts if each.position.shown != announced.shown or (each.latest and each.actions)]
    for account in news:
        own = costs.taking_back * bool(account.back)
        own += costs.late_charge * (account.age > 1 and bool(account.position.charged_since(announced)))
        own += costs.wording.get(account.latest.wording if account.latest else Wording.IMPLIED, 0)
        errors = (chance * _of_error(account, truth, announced, costs) for truth, chance, _ in weighed)
        yield Decision(Choice.ANNOUNCE, (account,)), own + sum(errors)
    likeliest = {each.position.shown: each for each in reversed(news)}
    distinct = [each for each in news if likeliest[each.position.shown] is each]
    for offered in (distinct[:1], distinct[:2]):
        if offered and not offered[0].asked:
            shown, cost = [each.position.shown for each in offered], costs.question
            for truth, chance, silence in weighed:
                is_offered = truth.position.shown in shown
                cost += chance * (costs.unanswered * silence if is_offered else costs.needless_question + silence)
            yield Decision(Choice.ASK, tuple(offered)), cost + costs.second_option * (len(offered) - 1)


def _of_silence(truth: Account, announced: Position, costs: Costs) -> float:
    if truth.position.shown == announced.shown and not truth.latest:
        return 0
    game = announced.table.playing
    is_due = (truth.latest and truth.latest.is_dice and truth.latest.chance) or not game.is_usual_wait(
        announced.standing.awaiting
    )
    owed = costs.silence_on_a_penalty * bool(truth.position.charged_since(announced))
    owed += costs.standing_charge * bool(announced.charged_since(truth.position))
    # Where only the totals differ, the referee has kept up.
    lag = _of_lag(truth, costs) * (truth.position.play != announced.play)
    return owed + lag + (costs.silence_when_due if is_due else costs.silence)


def _is_plain(account: Account) -> bool:
    """Its one move was said outright, so it is read back to a table that has just made it."""
    latest = account.latest
    return bool(latest and latest.wording is Wording.PHRASE and account.actions == latest.actions and not account.back)


def _of_lag(truth: Account, costs: Costs) -> float:
    """A wrong announcement leaves the referee just as far behind as silence does."""
    return costs.falling_behind * (len(truth.actions[1:]) + truth.back)


def _of_error(said: Account, truth: Account, announced: Position, costs: Costs) -> float:
    """Of announcing one account when the other is true."""
    if said.position.shown == truth.position.shown:
        return 0
    charged = said.position.charged_since(announced)
    too_much = said.position.charged_since(truth.position)
    undue = [min(count, charged[name]) for name, count in too_much.items() if name in charged]
    owed = costs.lost_penalty * bool(truth.position.charged_since(said.position))
    owed += costs.standing_charge * bool(too_much.keys() - charged.keys())
    size = 1 if _is_plain(said) else max([SMALL_PENALTY, *undue]) / SMALL_PENALTY
    charge = costs.wrong_charge * size * bool(undue)
    is_same_move = said.latest and truth.latest and said.latest.actions == truth.latest.actions
    if said.position.play == truth.position.play:
        are_other_dice = said.latest and truth.latest and said.latest.is_dice and not is_same_move
        return owed + charge + costs.wrong_move * bool(are_other_dice)
    is_a_call = said.latest and said.latest.actions[-1].bars_correction
    grave = max(charge, costs.wrong_charge * said.position.waits_for_a_computer, costs.wrong_call * bool(is_a_call))
    invents_a_move = not is_same_move or len(said.actions) - said.back > len(truth.actions) - truth.back
    wrong = costs.wrong_turn * bool(is_same_move) + costs.wrong_move * invents_a_move
    return owed + grave + wrong + _of_lag(truth, costs)
