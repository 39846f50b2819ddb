"""The follower: a beam search over accounts of the last few turns, in which later words settle earlier ones."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import inf, log

from diceref.following import by_voice, by_words
from diceref.following.accounts import Account, Extension, Recent, log_sum
from diceref.following.costs import BY_EAR, BY_VOICE, BY_WORDS, Choice, Decision, decide
from diceref.following.evidence import Evidence
from diceref.following.positions import Actions, Gap, Position
from engine.habits import Wording
from engine.table import Table

MOST_ACCOUNTS = 12
# An account is dropped below this share of the likeliest one's chance. Without voices, it would seldom recover.
LEAST_SHARE_BY_VOICE, LEAST_SHARE_BY_WORDS = 1e-4, 0.05
# So it is when it would take back more announcements than this, or has waited for more utterances to be announced.
MOST_TAKEN_BACK, OLDEST = 4, 6
# Without voices, a move that was only asked about is less likely than not once the table has let the question pass.
UNANSWERED = 0.45


class Follower:
    def __init__(self, table: Table, most_accounts: int = MOST_ACCOUNTS) -> None:
        self._most_accounts = most_accounts
        self.accounts = [Account(Position(table))]
        """The likeliest first. One of them is always the game as it was announced."""
        self._costs = BY_WORDS

    @property
    def _voiced(self) -> bool:
        return self._costs is not BY_WORDS

    @property
    def announced(self) -> Account:
        return next(each for each in self.accounts if each.is_announced)

    def restart(self, table: Table, actions: Actions = ()) -> None:
        """From a table that is certain: after a tap, a request, a repair or a computer player's move."""
        before, position = self.announced, Position(table)
        heard, is_a_move = before.recent, actions and table.totals.keys() == before.position.table.totals.keys()
        recent = heard.after(before.position, actions, position) if is_a_move else Recent()
        self.accounts = [
            Account(position, recent._replace(voice=heard.voice, offset=heard.offset, strays=heard.strays))
        ]

    def is_the_players_attempt(self, evidence: Evidence) -> bool:
        """Whether words that make no move deserve to be told so. An echo does not, nor a bystander's remark."""
        account = self.announced
        if not evidence.speakers:
            return not by_words.is_an_echo(account, evidence)
        talk = Extension(account, Gap((), account.position), None)
        is_theirs = next(iter(evidence.speakers)) == account.position.turn or not account.recent.trusts_voices
        return is_theirs and not by_voice.repeated(talk, evidence)

    def hear(self, evidence: Evidence) -> Decision:
        self._costs = BY_WORDS if not evidence.speakers else BY_VOICE if evidence.waited is None else BY_EAR
        before, model = self.announced, by_voice if self._voiced else by_words
        found = merged(model.scored(self.accounts, evidence), self._voiced)
        self._keep(found, replace(before, latest=None, recent=before.recent._replace(talk=before.recent.talk + 1)))
        decision = self.decide()
        best = self.accounts[0]
        is_unsure = not best.is_announced and best.latest and best.latest.wording is not Wording.PHRASE
        if is_unsure and not self._voiced and decision.choice is not Choice.ANNOUNCE:
            self._hold_rivals_to(UNANSWERED)
        return decision

    def decide(self) -> Decision:
        decision = decide(self.accounts, self.announced.position, self._costs)
        if decision.choice is Choice.ASK:
            self.accounts = [replace(each, asked=True) for each in self.accounts]
        return decision

    def announce(self, said: Account, is_certain: bool = False) -> None:
        """Other accounts live on where voices may yet bear them out. They would then take this announcement back."""
        kept = [replace(said, actions=(), back=0, latest=None, age=0, asked=False)]
        for each in self.accounts if self._voiced and not is_certain else ():
            if each.position.is_same(said.position):
                continue
            if each.back == said.back and each.actions[: len(said.actions)] == said.actions:
                kept.append(replace(each, actions=each.actions[len(said.actions) :], back=0))
            elif not said.back:
                kept.append(replace(each, back=each.back + 1))
        self._keep(kept, kept[0])

    def rule_out(self, denied: Sequence[Account]) -> None:
        shown = [each.position.shown for each in denied]
        self._keep([each for each in self.accounts if each.position.shown not in shown], self.announced)

    def _keep(self, accounts: Sequence[Account], announced: Account) -> None:
        """`announced` stands in, as all but impossible, if none of the accounts is the announced one."""
        announced = next((each for each in accounts if each.is_announced), replace(announced, score=-inf))
        rivals = [each for each in accounts if not each.is_announced]
        live = [each for each in rivals if not _is_stale(each)]
        # What the words never settled stays as it was announced. It does not pass to the rivals that are left.
        floor = max((each.score for each in accounts), default=0) + log(LEAST_SHARE_BY_VOICE * LEAST_SHARE_BY_WORDS)
        stale = (each.score for each in rivals if _is_stale(each))
        announced = replace(announced, score=log_sum([max(announced.score, floor), *stale]))
        ranked = sorted([announced, *live], key=lambda each: -each.score)
        least = ranked[0].score + log(LEAST_SHARE_BY_VOICE if self._voiced else LEAST_SHARE_BY_WORDS)
        kept = [each for each in ranked if each.score >= least][: self._most_accounts]
        # The referee can keep up with the table by this one, while it is in doubt who drinks.
        alike = (each for each in ranked if not each.back and each.position.play == ranked[0].position.play)
        cautious = min(alike, key=lambda each: sum(each.position.table.totals.values()), default=None)
        spare = {id(each): each for each in (cautious or announced, announced) if id(each) not in map(id, kept)}
        kept += (replace(each, score=floor) for each in spare.values())
        total = log_sum(each.score for each in kept)
        self.accounts = [replace(each, score=each.score - total) for each in kept]

    def _hold_rivals_to(self, share: float) -> None:
        announced = self.announced
        rivals = [each for each in self.accounts if each is not announced]
        score = max(announced.score, log_sum(each.score for each in rivals) + log((1 - share) / share))
        self._keep([replace(announced, score=score), *rivals], announced)


def _is_stale(account: Account) -> bool:
    return account.back > MOST_TAKEN_BACK or account.age > OLDEST


def merged(scored: Iterable[tuple[Extension, float]], voiced: bool) -> list[Account]:
    """One account for each table. It keeps the likeliest way there, of those that take back the least."""
    groups: dict[object, list[list[tuple[Extension, float, Position]]]] = {}
    for extension, score in scored:
        end = extension.end
        assert end
        alike = groups.setdefault(end.shown, [])
        if not (group := next((each for each in alike if each[0][2].is_same(end)), None)):
            alike.append(group := [])
        group.append((extension, score, end))
    found = []
    for group in (group for alike in groups.values() for group in alike):
        extension, _, end = min(group, key=lambda each: (each[0].account.back, -each[1]))
        found.append(extension.extended(end, log_sum(score for _, score, _ in group), voiced))
    return found
