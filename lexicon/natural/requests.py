"""What is said after the wake word, when it is no phrase: a request among other words, or else a question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise, product, takewhile
from string import Formatter

from engine.actions import Action, Join, Penalise
from engine.game import Awaiting
from engine.games import GAMES
from lexicon.context import Context
from lexicon.meanings import Doubt, Likely, LookBack, Meaning, Move, Question, Retracted, TableTalk, Unclear, actions_of
from lexicon.names import is_familiar, without_is
from lexicon.natural.second_thoughts import is_never_mind
from lexicon.natural.sentence import DIE, NUMBER, PLAYER, PLAYERS_IS, Token
from lexicon.phrasebook import Manner, roll_words
from lexicon.readings import readings
from lexicon.wording import load
from lexicon.words import NOT_MADE_OUT, UNITS, has_question_mark, words_of

Part = tuple[Sequence[Token], Meaning | None]
"""Some words, and the command that they are, if any."""
# At either end of a command. Each more word multiplies the wordings to try.
MOST_PADDING = 6


def is_a_question(text: str, tokens: Sequence[Token]) -> bool:
    first = tokens[0]
    is_a_verb = first.group in ("be", "do", "modal") and not first.plain.endswith("'d")
    is_inverted = is_a_verb or first.group == "question" or first.plain in ("did", "was")
    return not _starts_as_a_request(tokens) if is_inverted else has_question_mark(text)


def is_a_request(tokens: Sequence[Token]) -> bool:
    """Whether it asks for something to be done or gives news of a player, so that no answer would fit."""
    return _starts_as_a_request(tokens) or (
        len(tokens) > 2 and not _enquires(tokens) and any(map(_is_a_player, tokens))
    )


def asks_about_dice(tokens: Sequence[Token], context: Context) -> bool:
    """Dice and then a question, which may have no question mark: "655 what are the odds", "6 5 is that good"."""
    is_dice = [token.group == DIE or token.plain in roll_words(context.game) - {"a", "the"} for token in tokens]
    rest = [token for at, token in enumerate(tokens) if any(is_dice[:at]) and not is_dice[at] and token.group != NUMBER]
    rest = [token for token in rest if token.plain not in load("cues")["between_dice"]]
    # "655 is my claim" asks nothing.
    is_inverted = rest and rest[0].group in ("be", "do", "modal") and all(each.group != "owner" for each in rest[1:2])
    return bool(is_inverted or (rest and rest[0].plain in load("requests")["comparing"]) or _enquires(rest))


def question_in(text: str, context: Context) -> Question | LookBack:
    """The recogniser's grammar has none of the questions about the past, so they are found here."""
    meaning = _command(text, context)
    return meaning if isinstance(meaning, LookBack) else Question(text)


def request_in(text: str, tokens: Sequence[Token], context: Context) -> Meaning | None:
    """The commands among its clauses, as one. It is unclear if the other words could change what was meant."""
    if context.awaiting is Awaiting.NAMES and any(token.plain in load("requests")["reasons"] for token in tokens):
        context = replace(context, asking="", awaiting=GAMES[context.game].usual_wait)  # It is no answer to "who?".
    parts = list(_parts(text, tokens, context))
    # Whatever came before "never mind" is dropped.
    for at, (words, _) in reversed(list(enumerate(parts))):
        if is_never_mind(words, context) and any(meaning for _, meaning in parts[:at]):
            parts = parts[at + 1 :]
            if not any(meaning for _, meaning in parts):
                return Retracted()
            break
    parts = [part for part in parts if part[1] != Retracted()] or parts
    parts = list(_penalties_added(parts))
    found = list(dict.fromkeys(meaning for _, meaning in parts if meaning))
    if not found:
        return None
    first = next(at for at, (_, meaning) in enumerate(parts) if meaning)
    before = [token for words, _ in parts[:first] for token in words]
    after = [token for words, meaning in parts[first:] if not meaning for token in words]
    if _is_hedged(before):
        return None
    # A reason may say nearly anything, once the command is out: "Bob drinks two, he wasn't listening".
    if any(token.group in load("requests")["second_thoughts"] for token in after):
        return Unclear(Doubt.REQUEST)
    if len(found) > 1 and not all(isinstance(each, Move) for each in found):
        return Unclear(Doubt.REQUEST)
    whole = found[0] if len(found) == 1 else _as_one([action for each in found for action in actions_of(each)])
    # A number that went unread may have been half of the request.
    is_partial = isinstance(whole, Move) and any(token.group in (DIE, NUMBER) for token in before)
    return Likely(whole) if is_partial else whole


def hinted_at(text: str, tokens: Sequence[Token], context: Context) -> Likely | None:
    """The request that a telling word points to."""
    if _enquires(tokens) or _is_hedged(tokens) or any(token.group == "but" for token in tokens):
        return None
    numbers = [token.plain for token in tokens if token.group in (DIE, NUMBER)]
    facts = {
        "players": " and ".join(dict.fromkeys(_players(tokens))),
        "newcomers": " and ".join(_strangers(text, tokens, context)),
        "number": " ".join(numbers) or "one",
    }
    for hint in load("requests")["hint"]:
        wanted = [field for _, field, _, _ in Formatter().parse(hint["command"]) if field]
        # "Bob needs a break" is not for the whole table.
        fits = all(facts[field] for field in wanted) if wanted else not facts["players"]
        is_hinted = fits and any(token.plain in hint["words"].split() for token in tokens)
        if is_hinted and isinstance(meaning := _command(hint["command"].format(**facts), context), Move):
            return Likely(meaning)
    return None


def about_oneself(text: str, speaker: str) -> str:
    """The text with the speaker's name for "I" and "me"."""
    words = load("requests")["first_person"]
    pattern = rf"(?<![\w'])({'|'.join(sorted(words, key=len, reverse=True))})(?![\w'])"
    return re.sub(
        pattern, lambda word: words[word[0].lower()].format(speaker), text.replace("’", "'"), flags=re.I | re.A
    )


def _penalties_added(parts: Sequence[Part]) -> Iterator[Part]:
    """A further penalty for a player takes in the earlier ones, unless it corrects them or only says them again."""
    owed: dict[str, int] = {}
    for (before, earlier), (words, meaning) in pairwise([((), None), *parts]):
        counts = {each.player: each.count for each in actions_of(meaning or TableTalk()) if isinstance(each, Penalise)}
        match [token.plain for token in words]:
            case ["and", number] | ["and", number, "more"] if number in UNITS and len(owed) == 1:
                counts = dict.fromkeys(owed, UNITS.index(number))  # "Two for swearing, and one for pointing".
        is_again = meaning and meaning == earlier and words[0].plain not in load("requests")["joins"]
        corrects = any(token.group in ("repair", "no") or token.plain == "actually" for token in (*before[-2:], *words))
        owed |= {name: count + (0 if is_again or corrects else owed.get(name, 0)) for name, count in counts.items()}
        yield words, Move(tuple(Penalise(name, owed[name]) for name in counts), addressed=True) if counts else meaning


def _as_one(actions: Sequence[Action]) -> Meaning:
    """Of two things said about one player, the later stands if it is of the same kind: "add Eve, she's after Bob"."""
    by_player = {getattr(action, "player", action): action for action in actions}
    if any(type(by_player[getattr(action, "player", action)]) is not type(action) for action in actions):
        return Unclear(Doubt.REQUEST)
    return Move(tuple(by_player.values()), addressed=True)


def _parts(text: str, tokens: Sequence[Token], context: Context) -> Iterator[Part]:
    """From left to right, the longest run of clauses that is a command, or else one clause that is none."""
    joins = load("requests")["joins"]
    cuts = [at for at, token in enumerate(tokens) if at and (token.after_pause or token.plain in joins)]
    first, named = 0, dict[str, str]()
    while first < len(tokens):
        ends = [*(cut for cut in cuts if cut > first), len(tokens)]
        start = first + (tokens[first].plain in joins and first + 1 < ends[0])
        tried = ((end, _padded_command(text, tokens[start:end], named, context)) for end in reversed(ends))
        end, meaning = next((each for each in tried if each[1]), (ends[0], None))
        yield tokens[first:end], meaning
        people = list(_strangers(text, tokens[first:end], context))
        people += _players(tokens[first:end])
        people += [each.player for each in actions_of(meaning or TableTalk()) if isinstance(each, Join)]
        named |= {" ".join(words_of(name)): name for name in people}
        first = end


def _padded_command(text: str, words: Sequence[Token], named: dict[str, str], context: Context) -> Meaning | None:
    """The command that the words are, with as little padding left out as will do."""
    lead = sum(1 for _ in takewhile(lambda word: _pads(word, "before"), words[:MOST_PADDING]))
    tail = sum(1 for _ in takewhile(lambda word: _pads(word, "after"), words[::-1][:MOST_PADDING]))
    stretches = (words[first : len(words) - last] for first, last in product(range(lead + 1), range(tail + 1)))
    wordings = (_spelt_out(text, each, named, bare) for each in stretches if each for bare in (False, True))
    return next(filter(None, (_command(wording, context) for wording in dict.fromkeys(wordings))), None)


def _command(text: str, context: Context) -> Meaning | None:
    """What the text means if the whole of it is a command. Words that were made out are as good as typed."""
    best = readings(f"{context.dialect.wake_word} {text}", replace(context, spoken=NOT_MADE_OUT in text.split()))[:1]
    is_command = best and best[0].phrase.manner is Manner.COMMAND
    return best[0].meaning if is_command and not isinstance(best[0].meaning, Question | TableTalk) else None


def _spelt_out(text: str, words: Sequence[Token], named: dict[str, str], without_padding: bool) -> str:
    """The words, with a name for each pronoun if only one person has been named."""
    pronouns = load("requests")["pronouns"] if len(named) == 1 else {}
    spelt, at = "", words[0].start
    for word in words:
        if word.plain in pronouns or (without_padding and _pads(word, "inside")):
            spelt, at = spelt + text[at : word.start] + pronouns.get(word.plain, "").format(*named.values()), word.end
    return spelt + text[at : words[-1].end]


@cache
def _padding(place: str) -> frozenset[str]:
    return frozenset(load("requests")["padding"][place].split())


def _pads(token: Token, place: str) -> bool:
    return token.plain in _padding(place) and not _is_a_player(token)


def _strangers(text: str, tokens: Sequence[Token], context: Context) -> Iterator[str]:
    """The first names that have no seat: common ones, and any other word with a capital in a list of them."""
    follows_one = False
    for before, token in pairwise([tokens[0], *tokens]):
        if before.plain == "play":  # "Let's play Mia" is about a game.
            continue
        word = text[token.start : token.end]
        name = without_is(word) or word
        is_a_name = is_familiar(name, context.acquaintances) or (follows_one and name.istitle() and token.group != "i")
        if is_a_name and not _is_a_player(token):
            yield name
        follows_one = is_a_name or (follows_one and token.plain == "and")


def _players(tokens: Sequence[Token]) -> list[str]:
    """Each name, which may be several words."""
    names: list[str] = []
    for at, token in enumerate(tokens):
        if _is_a_player(token):
            goes_on = at and tokens[at - 1].shape == PLAYER and not token.after_pause
            names.append((f"{names.pop()} " if goes_on else "") + token.plain.removesuffix("'s"))
    return names


def _is_a_player(token: Token) -> bool:
    return token.shape in (PLAYER, PLAYERS_IS)


def _is_hedged(tokens: Sequence[Token]) -> bool:
    return any(token.group in load("requests")["hedges"] for token in tokens)


def _enquires(tokens: Sequence[Token]) -> bool:
    return any(token.group == "question" or token.plain in load("requests")["enquiries"].split() for token in tokens)


def _starts_as_a_request(tokens: Sequence[Token]) -> bool:
    cues = load("requests")
    words = [token.plain for token in tokens]
    at = next((at for at, word in enumerate(words) if word not in cues["politeness"].split()), len(words))
    # "Can I call?" and "can you call a Mexican?" ask what the rules allow.
    if words[:2] == ["can", "i"] or (words[0] == "can" and words[at : at + 1] in (["call"], ["pass"], ["go"], ["get"])):
        return False
    return at < len(words) and words[at] in cues["requests"].split() and words[at + 1 : at + 2] not in (["me"], ["us"])
