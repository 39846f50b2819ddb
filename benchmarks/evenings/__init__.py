"""Whole evenings at tables that never answer or correct the referee. They are model-written and model-labelled.

A file has `game:`, `players:` and perhaps `rules:` lines. Then comes a row for each utterance, with tabs between the
speaker, the words, and what they did in plain wording: `-` for talk, and ` ; ` between two moves. The plain wording,
replayed, is the true game.

training/ and wordings/ are what script/fit_follower.py learns from. held-out/ was written after the fit, by
model writers who saw neither the training evenings nor the program. Report on it, and never tune on it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from diceref.config.choices import house_rules_named, players_named
from diceref.evening.conversation import Conversation
from diceref.evening.history import History
from diceref.evening.house import House
from diceref.evening.reply import Manners, Reply
from diceref.following.follower import MOST_ACCOUNTS
from diceref.following.positions import Position
from engine.actions import MakeRule, Name
from engine.game import Awaiting
from engine.referee import legal
from engine.table import Table, open_table
from lexicon.narration import Narration
from lexicon.narrator import Narrator

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Row:
    speaker: str | None
    words: str
    moves: tuple[str, ...]

    @property
    def line(self) -> str:
        return f"[{self.speaker}] {self.words}" if self.speaker else self.words


@dataclass(frozen=True)
class Transcript:
    name: str
    opening: Table
    rows: tuple[Row, ...]

    @classmethod
    def read(cls, path: Path) -> "Transcript":
        lines = path.read_text(encoding="utf-8").splitlines()
        headers = {key: value.strip() for key, _, value in (line.partition(":") for line in lines if "\t" not in line)}
        cells = (line.split("\t") for line in lines if "\t" in line)
        rows = (Row(who, words, () if plain == "-" else tuple(plain.split(" ; "))) for who, words, plain in cells)
        rules = house_rules_named([headers.get("rules", "")])
        return cls(path.stem, open_table(headers["game"], players_named(headers["players"]), rules), tuple(rows))

    @classmethod
    def played_at_random(
        cls, game: str, players: Sequence[str], moves: int, random: Random, rules: Sequence[str] = ()
    ) -> "Transcript":
        """In plain words, with no talk. Each move is as likely as the game says that it is usual."""
        evening, rows = cls(f"plain {game}", open_table(game, players, rules), ()), list[Row]()
        referee = evening.referee()
        while len(rows) < moves:
            table = referee.table
            allowed, here = legal(table), Position(table)
            options = [*allowed.answers, *allowed.asides, *[MakeRule("no pointing")] * allowed.rule]
            if naming := allowed.naming:
                options.append(Name(tuple(random.sample(naming.players, random.randint(naming.fewest, naming.most)))))
            (move,) = random.choices(options, [here.usual(each) + 1 / 1000 for each in options])
            words = Narration.of(table, Narrator()).describe("script", move)
            is_anybodys = not move.personal or table.standing.awaiting is Awaiting.REVEAL
            speaker = random.choice(players) if is_anybodys and random.random() < 1 / 2 else here.turn
            if tap(referee, words).change:
                rows.append(Row(speaker, words, (words,)))
        return replace(evening, rows=tuple(rows))

    def referee(self, most_accounts: int = MOST_ACCOUNTS) -> Conversation:
        return Conversation(History(self.opening), House(clock=lambda: 0), Manners(), most_accounts)

    def truth(self) -> Iterator[list[Table]]:
        """For each row, the table after each of its moves."""
        referee = self.referee()
        for row in self.rows:
            tables = []
            for move in row.moves:
                if not tap(referee, move).change:
                    raise ValueError(f"{self.name}: {move!r} does nothing, after {row.words!r}")
                tables.append(referee.table)
            yield tables

    def relabelled(self, speaker: Callable[[Row], str | None]) -> "Transcript":
        return replace(self, rows=tuple(replace(row, speaker=speaker(row)) for row in self.rows))

    def mislabelled(self, share: float, random: Random) -> "Transcript":
        def speaker(row: Row) -> str | None:
            others = [name for name in self.opening.seats.names if name != row.speaker]
            return random.choice(others) if random.random() < share else row.speaker

        return self.relabelled(speaker)

    def read_out_by_one(self, random: Random) -> "Transcript":
        """One player calls out every move, and the others only talk."""
        reader = random.choice(self.opening.seats.names)
        return self.relabelled(lambda row: reader if row.moves else row.speaker)

    def with_gaps(self, share: float, random: Random) -> "Transcript":
        """So many of the moves are not heard at all, or only as some other remark."""
        remarks, rows, lost = [row.words for row in self.rows if not row.moves], [], tuple[str, ...]()
        for row in self.rows:
            is_missed = row.moves and random.random() < share
            if is_missed and random.random() < 1 / 2:
                lost += row.moves
                continue
            rows.append(Row(row.speaker, random.choice(remarks) if is_missed else row.words, lost + row.moves))
            lost = ()
        return replace(self, rows=tuple(rows))


def tap(referee: Conversation, move: str) -> Reply:
    """Play a move in plain wording as a certainty, which the follower does not weigh."""
    return referee.understand(move, referee.interpret(move))


def transcripts(part: str) -> list[Transcript]:
    return [Transcript.read(path) for path in sorted((HERE / part).glob("*.tsv"))]
