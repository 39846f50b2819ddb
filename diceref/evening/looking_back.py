"""The latest moves in words: what just happened, and what an undo would take back."""

from diceref.computer.player import apply_all
from diceref.evening.history import Entry, History
from engine.actions import GameAction
from engine.seats import Player
from lexicon.narration import Narration
from lexicon.narrator import Narrator, sentences

RECAP_MOVES = 3
RECAP_WORDS = 25


def recap(history: History, narrator: Narrator) -> str:
    told: list[str] = []
    for back in range(1, min(len(history.entries), RECAP_MOVES) + 1):
        entry = history.entries[-back]
        told.insert(0, _retold(entry, narrator))
        # A repair tells again what came before it.
        if entry.corrects or entry.inserted or len(sentences(*told).split()) > RECAP_WORDS:
            break
    narration = Narration.of(history.table, narrator)
    return sentences(*told or [narration.line("talk", "nothing_yet")], narration.prompt())


def undo_in_words(history: History, narrator: Narrator, by: Player | None = None) -> str:
    if not (back := history.to_undo(by)):
        return ""
    entry, before = history.entries[-back], history.table_before(back)
    if entry.corrects or entry.inserted or entry.late:
        return narrator.line("talk", "the_ruling" if entry.late else "the_correction")
    *earlier, last = entry.actions
    if earlier and not isinstance(last, GameAction):
        return narrator.line("talk", "the_requests")
    narration = Narration.of(apply_all(before, earlier)[0], narrator)
    turn = narration.table.standing.turn
    if words := narration.describe("undo", last, turn=turn):
        return words
    if isinstance(last, GameAction):
        return narration.line("talk", "the_move", turn=turn)
    return narration.line("talk", "the_request", request=narration.describe("script", last))


def _retold(entry: Entry, narrator: Narrator) -> str:
    """Dice were read back without a name, since the table knew whose they were."""
    narration = Narration.of(entry.table, narrator)
    events, last = entry.events, entry.last_dice
    if not last or entry.actions[-1] != last.dice or last.since:
        return narration.retell(events)
    start = max(0, len(events) - len(apply_all(last.before, (last.dice,))[1]))
    dice = narration.line("talk", "recap_dice", player=last.before.standing.turn, told=narration.retell(events[start:]))
    return sentences(narration.retell(events[:start]), dice)
