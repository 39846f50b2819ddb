"""What words mean once it is known whose they are: by a voice, by a script's label, or by a seated phone."""

from dataclasses import replace

from diceref.understanding import parse
from engine.actions import TableAction, Waive
from engine.game import Awaiting
from lexicon.context import Context
from lexicon.meanings import Forget, Likely, Meaning, Move, Question, Spoke, TableTalk, Unclear
from lexicon.natural.requests import about_oneself


def as_their_move(player: str, meaning: Meaning, awaiting: Awaiting) -> Meaning:
    if not isinstance(meaning, Move) or meaning.by:
        return meaning
    if meaning.actions == (Waive(),):
        return replace(meaning, actions=(Waive(player),))
    # Anybody may read out the dice that were under the cup.
    return replace(meaning, by=player) if meaning.actions[0].personal and awaiting is not Awaiting.REVEAL else meaning


def as_their_line(player: str, text: str, meaning: Meaning, context: Context) -> Meaning:
    """A line from the player's own phone. It is for the referee, so a request about oneself needs no wake word."""
    if meaning == TableTalk():
        addressed = f"{context.dialect.wake_word}, {text}"
        own = as_their_request(player, addressed, Unclear(), context)
        return own if isinstance(own, Move) else meaning
    return as_their_move(player, as_their_request(player, text, meaning, context), context.awaiting)


def as_their_request(speaker: str, text: str, meaning: Meaning, context: Context) -> Meaning:
    """ "Referee, I'm leaving" is about the speaker. "Referee, I think Cat is leaving" is left as it was."""
    said = meaning.meaning if isinstance(meaning, Likely) else meaning
    is_a_request = isinstance(said, Move) and said.addressed and isinstance(said.actions[0], TableAction)
    if not (is_a_request or isinstance(said, Question | Unclear)) or (named := about_oneself(text, speaker)) == text:
        return meaning
    own = Move((Waive(speaker),)) if said == Move((Waive(),)) else parse(named, context)
    inner = own.meaning if isinstance(own, Likely) else own
    actions = inner.actions if isinstance(inner, Move) else ()
    is_theirs = actions and all(speaker in vars(each).values() for each in actions)
    return own if is_theirs or own in (Spoke(speaker), Forget(speaker)) else meaning
