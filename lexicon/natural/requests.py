"""What is said after the wake word, when it is no phrase: a request among other words, or else a question."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.actions import Action, Join
from lexicon.context import Context
from lexicon.meanings import Doubt, Meaning, Move, Question, TableTalk, Unclear, actions_of
from lexicon.natural.sentence import PLAYER, PLAYERS_IS, Token
from lexicon.phrasebook import Manner
from lexicon.readings import readings
from lexicon.wording import load
from lexicon.words import NOT_MADE_OUT

Part = tuple[Sequence[Token], Meaning | None]
"""Some words, and the command that they are, if any."""


def is_a_question(text: str, tokens: Sequence[Token]) -> bool:
    is_inverted = tokens[0].group in ("question", "be", "do", "modal") or tokens[0].plain in ("did", "was")
    return not _starts_as_a_request(tokens) if is_inverted else text.endswith("?")


def is_a_request(tokens: Sequence[Token]) -> bool:
    """Whether it asks for something to be done or gives news of a player, so that no answer would fit."""
    if _starts_as_a_request(tokens):
        return True
    enquiries = load("cues")["addressed"]["enquiries"].split()
    if len(tokens) < 3 or any(token.group == "question" or token.plain in enquiries for token in tokens):
        return False
    return any(map(_is_a_player, tokens))


def _command(text: str, context: Context) -> Meaning | None:
    """What the text means if the whole of it is a command. Words that were made out are as good as typed."""
    best = readings(f"{context.dialect.wake_word} {text}", replace(context, spoken=NOT_MADE_OUT in text.split()))[:1]
    is_command = best and best[0].phrase.manner is Manner.COMMAND
    return best[0].meaning if is_command and not isinstance(best[0].meaning, Question | TableTalk) else None


def request_in(text: str, tokens: Sequence[Token], context: Context) -> Meaning | None:
    """The commands among its clauses, as one. It is unclear if the other words could change what was meant."""
    parts = list(_parts(text, tokens, context))
    found = list(dict.fromkeys(meaning for _, meaning in parts if meaning))
    if not found:
        return None
    first = next(at for at, (_, meaning) in enumerate(parts) if meaning)
    before = [token for words, _ in parts[:first] for token in words]
    after = [token for words, meaning in parts[first:] if not meaning for token in words]
    if any(token.group in load("cues")["addressed"]["hedges"] for token in before):
        return None
    # A reason may say nearly anything, once the command is out: "Bob drinks two, he wasn't listening".
    if any(token.group in load("cues")["addressed"]["second_thoughts"] for token in after):
        return Unclear(Doubt.REQUEST)
    if len(found) == 1:
        return found[0]
    if not all(isinstance(each, Move) for each in found):
        return Unclear(Doubt.REQUEST)
    return _as_one([action for each in found for action in actions_of(each)])


def _as_one(actions: Sequence[Action]) -> Meaning:
    """Of two things said about one player, the later stands if it is of the same kind: "add Eve, she's after Bob"."""
    by_player = {getattr(action, "player", action): action for action in actions}
    if any(type(by_player[getattr(action, "player", action)]) is not type(action) for action in actions):
        return Unclear(Doubt.REQUEST)
    return Move(tuple(by_player.values()), addressed=True)


def _parts(text: str, tokens: Sequence[Token], context: Context) -> Iterator[Part]:
    """From left to right, the longest run of clauses that is a command, or else one clause that is none."""
    joins = load("cues")["addressed"]["joins"]
    cuts = [at for at, token in enumerate(tokens) if at and (token.after_pause or token.plain in joins)]
    first, named = 0, dict[str, str]()
    while first < len(tokens):
        ends = [*(cut for cut in cuts if cut > first), len(tokens)]
        start = first + (tokens[first].plain in joins and first + 1 < ends[0])
        tried = ((end, _command(_spelt_out(text, tokens[start:end], named), context)) for end in reversed(ends))
        end, meaning = next((each for each in tried if each[1]), (ends[0], None))
        yield tokens[first:end], meaning
        mentioned = [token.plain.removesuffix("'s") for token in tokens[first:end] if _is_a_player(token)]
        joined = [each.player for each in actions_of(meaning or TableTalk()) if isinstance(each, Join)]
        named |= {name.casefold(): name for name in (*mentioned, *joined)}
        first = end


def _spelt_out(text: str, words: Sequence[Token], named: dict[str, str]) -> str:
    """The words, with a name for each pronoun if only one person has been named."""
    pronouns = load("cues")["addressed"]["pronouns"] if len(named) == 1 else {}
    spelt, at = "", words[0].start
    for word in words:
        if word.plain in pronouns:
            spelt, at = spelt + text[at : word.start] + pronouns[word.plain].format(*named.values()), word.end
    return spelt + text[at : words[-1].end]


def _is_a_player(token: Token) -> bool:
    return token.shape in (PLAYER, PLAYERS_IS)


def _starts_as_a_request(tokens: Sequence[Token]) -> bool:
    cues = load("cues")["addressed"]
    words = [token.plain for token in tokens]
    at = next((at for at, word in enumerate(words) if word not in cues["politeness"].split()), len(words))
    # "Can I call?" and "can you call a Mexican?" ask what the rules allow.
    if words[:2] == ["can", "i"] or (words[0] == "can" and words[at : at + 1] in (["call"], ["pass"], ["go"], ["get"])):
        return False
    return at < len(words) and words[at] in cues["requests"].split() and words[at + 1 : at + 2] not in (["me"], ["us"])
