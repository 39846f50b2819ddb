"""The game as lines of output, for people or for programs."""

from diceref import console
from diceref.evening.evening import View
from diceref.evening.history import Entry
from diceref.evening.reply import Reply
from engine.table import Table
from lexicon.words import tidy


def score_line(table: Table) -> str:
    return ", ".join(f"{player} {total}" for player, total in table.drinks.items())


class Transcript(View):
    def show(self, reply: Reply) -> None:
        if reply.heard:
            speaker = f"[{reply.speaker}] " if reply.speaker else ""
            console.show(f"> {tidy(speaker + reply.heard)}", hanging=2)
        if reply.said:
            late = "(late ruling) " if isinstance(reply.change, Entry) and reply.change.late else ""
            console.show(f"  {late}{tidy(reply.said)}", hanging=2)

    def notice(self, text: str) -> None:
        console.tell(text)


class JsonTranscript(Transcript):
    def show(self, reply: Reply) -> None:
        console.show_json(reply.as_json())
