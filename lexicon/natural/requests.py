"""What is said after the wake word, when it is no phrase: a request among other words, or else a question."""

from collections.abc import Iterator, Sequence

from lexicon.context import Context
from lexicon.meanings import Doubt, Meaning, Move, Question, TableTalk, Unclear
from lexicon.natural.sentence import PLAYER, PLAYERS_IS, Token
from lexicon.readings import readings
from lexicon.wording import load


def is_a_question(text: str, tokens: Sequence[Token]) -> bool:
    asks = (
        text.endswith("?") or tokens[0].group in ("question", "be", "do", "modal") or tokens[0].plain in ("did", "was")
    )
    return asks and not _starts_as_a_request(tokens)


def request_in(text: str, tokens: Sequence[Token], context: Context) -> Meaning | None:
    """The commands among its clauses, as one. It is unclear if the other words could change what was meant."""
    found: list[Meaning] = []
    others: list[Token] = []
    for clause, meaning in _clauses(text, tokens, context):
        found += [meaning] if meaning and meaning not in found else []
        others += [] if meaning else clause
    if not found:
        return None
    # A reason may say anything, once the command is out: "Bob drinks two, he wasn't listening".
    leading = [token for token in others if token.start < _first_command_at(tokens, others)]
    cues = load("cues")["addressed"]
    if any(token.group in cues["hedges"] and token.group != "no" for token in leading):
        return None
    if any(
        token.group in ("no", "condition", "or") or token.shape == PLAYER for token in others if token not in leading
    ):
        return Unclear(Doubt.REQUEST)
    if len(found) == 1:
        return found[0]
    moves = [each for each in found if isinstance(each, Move)]
    actions = tuple(action for move in moves for action in move.actions)
    return Move(actions, addressed=True) if moves == found else Unclear(Doubt.REQUEST)


def _first_command_at(tokens: Sequence[Token], others: Sequence[Token]) -> int:
    return next(token.start for token in tokens if token not in others)


def _clauses(text: str, tokens: Sequence[Token], context: Context) -> Iterator[tuple[Sequence[Token], Meaning | None]]:
    """From left to right, the longest run of clauses that is a command, or else one clause that is none."""
    joins = load("cues")["addressed"]["joins"]
    cuts = [at for at, token in enumerate(tokens) if at and (token.after_pause or token.plain in joins)]
    first = 0
    while first < len(tokens):
        ends = [*(cut for cut in cuts if cut > first), len(tokens)]
        start = first + (tokens[first].plain in joins and first + 1 < ends[0])
        tried = ((end, _command(text[tokens[start].start : tokens[end - 1].end], context)) for end in reversed(ends))
        end, meaning = next((each for each in tried if each[1]), (ends[0], None))
        yield tokens[first:end], meaning
        first = end


def _command(text: str, context: Context) -> Meaning | None:
    best = readings(f"{context.dialect.wake_word} {text}", context)[:1]
    is_command = best and best[0].phrase.manner == "command" and not isinstance(best[0].meaning, Question | TableTalk)
    return best[0].meaning if is_command else None


def is_a_request(tokens: Sequence[Token]) -> bool:
    """Whether it asks for something to be done or gives news of a player, so that no answer would fit."""
    if _starts_as_a_request(tokens):
        return True
    if len(tokens) < 3 or any(token.group == "question" for token in tokens):
        return False
    subject, verb = tokens[:2]
    if subject.shape == PLAYERS_IS:
        return verb.group in ("-ing", "-ed", "future", "negation", "rolled", "past") or verb.plain == "gone"
    return subject.shape == PLAYER and verb.plain in load("cues")["addressed"]["news"].split()


def _starts_as_a_request(tokens: Sequence[Token]) -> bool:
    cues = load("cues")["addressed"]
    words = [token.plain for token in tokens]
    at = next((at for at, word in enumerate(words) if word not in cues["politeness"].split()), len(words))
    # "Can I call?" and "can you call a Mexican?" ask what the rules allow.
    if words[:2] == ["can", "i"] or (words[0] == "can" and words[at : at + 1] in (["call"], ["pass"], ["go"], ["get"])):
        return False
    return at < len(words) and words[at] in cues["requests"].split() and words[at + 1 : at + 2] not in (["me"], ["us"])
