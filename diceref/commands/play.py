"""`play`: an evening at the table."""

import secrets
import sys
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from diceref import console
from diceref.commands import options
from diceref.config import choices
from diceref.config.settings import load_settings
from diceref.config.text_files import typed_lines
from diceref.errors import Failure, UsageError
from diceref.evening.evening import Evening
from diceref.evening.history import History
from diceref.evening.house import House
from diceref.evening.plan import Plan
from diceref.evening.reply import Manners
from diceref.evening.setup import Setup
from diceref.live.awake import kept_awake
from diceref.store import Journal
from diceref.store.screen_link import LinkKeeper, saved_link
from diceref.views.points_warning import PointsWarning
from diceref.views.transcript import JsonTranscript, Transcript
from engine.actions import Resume
from engine.table import Stakes, Table

# An older evening was left, not interrupted.
OFFER_TO_RESUME_HOURS = 18
# A page that is reloading is away for less.
PAGE_AWAY_SECONDS = 3


class Reach(StrEnum):
    LOCAL = "local"
    LAN = "lan"


def play(
    game_argument: Annotated[str | None, Argument(metavar="[GAME]", help=options.GAMES_HELP)] = None,
    game: options.Game = None,
    players: options.Players = None,
    rule: options.Rules = None,
    resume: Annotated[bool, Option("--resume", help="Carry on the last evening.")] = False,
    reopen: Annotated[bool, Option("--reopen", help="Like --resume, even if the evening was ended.")] = False,
    computer: options.Computers = None,
    seed: options.Seed = None,
    teach: Annotated[bool, Option("--teach", help="Explain the game, and each step as it comes up.")] = False,
    typed: Annotated[bool, Option("--typed", help="Read lines from standard input, with no audio.")] = False,
    screen: Annotated[
        Reach | None, Option("--screen", metavar="[lan]", help="Show the table on a page; with lan, on phones too.")
    ] = None,
    slang: options.Slang = None,
    count: options.Count = None,
    cap: options.Cap = None,
    points: options.Points = None,
    water: options.Water = None,
    mic: options.Mic = None,
    speaker: options.Speaker = None,
    voice: options.Voice = None,
    model: options.Model = None,
    record: Annotated[Path | None, Option("--record", metavar="FILE", help="Keep the microphone's audio.")] = None,
    json: options.Json = False,
    learn_voices: options.LearnVoices = None,
) -> None:
    """Referee a game from the microphone, aloud."""
    settings, game, resume = load_settings(), game_argument or game, resume or reopen
    if resume and (players or rule or count or points or computer or cap is not None or seed is not None):
        raise UsageError(
            "--resume carries on the table as it was. Drop the flags that set one up, and change it by voice."
        )
    if typed and record:
        raise UsageError("--typed uses no microphone, so there is nothing to record. Drop one of the two flags.")
    names = settings.players if players is None else choices.players_named(players)
    plan = Plan(
        game=choices.game_named(game) if game else settings.game,
        players=names,
        house_rules=choices.house_rules_named(rule or [], settings.house_rules),
        stakes=Stakes(
            choices.unit_named(count) if count else settings.count,
            settings.cap if cap is None else choices.cap_of(cap),
            frozenset(settings.points if points is None else choices.players_named(points)),
        ),
        manners=_overridden(Manners(settings.slang, settings.water), slang, water, teach),
        computers=choices.computers_named(computer or [], names if players else names[:1]),
        seed=secrets.randbelow(options.MOST_SEED) if seed is None else seed,
        resume=resume,
    )
    if players is not None:
        choices.check_points(points, plan.seated)
        if plan.game:
            choices.table_for(plan.game, plan.seated, computers=plan.computers)
    with ExitStack() as opened:
        evening = None
        journal = opened.enter_context(Journal(lambda warning: (evening.notice if evening else console.tell)(warning)))
        unfinished = _unfinished(journal, plan, asked_for=game, reopen=reopen)
        # After a crash, people run the same command again.
        if may_be_a_slip := bool(unfinished and unfinished[0].entries and players is not None):
            journal.wait_for_a_move()
            console.tell(
                "This is a new evening. To carry on the last one, stop before the first move and use --resume."
            )
        elif unfinished and players is None:
            plan = replace(plan, unfinished=(unfinished[0], _overridden(unfinished[1], slang, water, teach)))
        house = House(settings.dialect, journal.acquaintances(), advises=True, regulars=journal.regulars())
        if not typed:
            from diceref.hearing.sound_alikes import confusions

            house = replace(house, confusions=confusions)
        evening = Evening(Setup(_with_last_table(plan, journal.last_table(), rule or []), house), [journal])
        at_keyboard = bool(sys.stdin and sys.stdin.isatty())
        _add_terminal(opened, evening, json, at_keyboard)
        evening.views.append(PointsWarning(evening.notice))
        if screen:
            from diceref.views.screen.serving import USUAL_PORT, serve

            port, key = (saved_link(unfinished[0]) if resume and unfinished else None) or (USUAL_PORT, None)
            link = opened.enter_context(serve(evening, lan=screen is Reach.LAN, port=port, key=key))
            evening.views.append(LinkKeeper(link.port, link.key, wait_for_a_move=may_be_a_slip))
        if screen or not typed:
            opened.enter_context(kept_awake())
        while True:
            if typed:
                _play_typed(evening, until_over=bool(screen))
            else:
                from diceref.live.loop import play_live

                play_live(
                    evening,
                    model=settings.model_unless(model),
                    mic=mic or settings.mic,
                    speaker=speaker or settings.speaker,
                    voice=voice or settings.voice,
                    record=record,
                    learn_voices=settings.learn_voices if learn_voices is None else learn_voices,
                )
            if not (screen and evening.over and _is_reopened(evening, at_keyboard)):
                break
            record = None  # A second recording would overwrite the first.


def _play_typed(evening: Evening, until_over: bool) -> None:
    evening.open()
    while not evening.over and (until_over or not evening.typing_ended):
        evening.take(timeout=0.5)


def _is_reopened(evening: Evening, at_keyboard: bool) -> bool:
    """With nobody to press Ctrl-C, an ended evening waits only for as long as a page shows it."""
    from diceref.views.screen.broadcast import Broadcast

    screen = next(view for view in evening.views if isinstance(view, Broadcast))
    if not (at_keyboard or screen.pages):
        return False
    leave = "press Ctrl-C" if at_keyboard else "close its pages"
    console.tell(f"The screen stays up, and can reopen the evening, until you {leave}.")
    watched_at = time.monotonic()
    while evening.over and time.monotonic() - watched_at < PAGE_AWAY_SECONDS:
        evening.take(timeout=0.5)
        if at_keyboard or screen.pages:
            watched_at = time.monotonic()
    return not evening.over


def _overridden(manners: Manners, slang: bool | None, water: int | None, teach: bool) -> Manners:
    manners = replace(manners, teaching=manners.teaching or teach)
    manners = manners if slang is None else replace(manners, slang=slang)
    return manners if water is None else replace(manners, water_minutes=water or None)


def _unfinished(journal: Journal, plan: Plan, asked_for: str | None, reopen: bool) -> tuple[History, Manners] | None:
    unfinished = journal.unfinished(None if plan.resume else OFFER_TO_RESUME_HOURS, or_ended=reopen)
    if plan.resume and not unfinished:
        ended = "" if reopen else ", or carry on one that was ended with --reopen"
        raise Failure(f"There is no unfinished evening to resume. Start one with `diceref play`{ended}.")
    if unfinished and unfinished[0].table.over:
        unfinished[0].play("", (Resume(),))
    other_game = unfinished and asked_for and unfinished[0].table.game != plan.game
    return None if other_game and not plan.resume else unfinished


def _with_last_table(plan: Plan, last: Table | None, rule_flags: list[str]) -> Plan:
    if not last:
        return plan
    computers = tuple(last.seats.name(player) for player in last.seats.order if player in last.computers)
    house_rules = choices.house_rules_named(rule_flags, last.house_rules)
    return replace(plan, last_table=last.seats.names, last_computers=computers, last_house_rules=house_rules)


def _add_terminal(opened: ExitStack, evening: Evening, json: bool, at_keyboard: bool) -> None:
    if not json and at_keyboard and sys.stdout.isatty():
        from diceref.views.terminal import Terminal

        evening.views.append(opened.enter_context(closing(Terminal(evening))))
    else:
        evening.views.append(JsonTranscript() if json else Transcript())
        evening.accept_typing(typed_lines())
