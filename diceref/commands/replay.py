"""`replay`: a recorded or scripted game, as fast as it can go. It saves nothing."""

import re
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from diceref import console
from diceref.commands import options
from diceref.config import choices
from diceref.config.settings import load_settings
from diceref.errors import Failure, UsageError
from diceref.evening.evening import Evening, Tap
from diceref.evening.house import House
from diceref.evening.plan import Plan
from diceref.evening.reply import Manners, Reply, state_of
from diceref.evening.setup import Setup
from diceref.replay.script import Line, Script, blaming, is_script, read_script
from diceref.views.transcript import JsonTranscript, Transcript, score_line
from engine.games import DEFAULT_GAME
from engine.table import Stakes, as_spoken
from lexicon.names import split_speaker
from lexicon.narrator import sentences


def replay(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="Audio or scripts: one game, in order.", readable=False)
    ],
    game: options.Game = None,
    players: options.Players = None,
    rule: options.Rules = None,
    computer: options.Computers = None,
    seed: options.Seed = None,
    slang: options.Slang = None,
    count: options.Count = None,
    cap: options.Cap = None,
    points: options.Points = None,
    spoken: Annotated[bool, Option("--spoken", help="Speak each line of a script to the recogniser.")] = False,
    voice: Annotated[str | None, Option("--voice", metavar="NAME", help="The voice for --spoken.")] = None,
    model: options.Model = None,
    json: options.Json = False,
    learn_voices: options.LearnVoices = None,
) -> None:
    """Referee a recorded game, and check what a script expects."""
    settings = load_settings()
    settings = settings if learn_voices is None else replace(settings, learn_voices=learn_voices)
    scripts = {path: read_script(path) for path in files if is_script(path)}
    for path, script in scripts.items():
        if not (script.headers or script.lines):
            console.tell(f"{path} is empty, so it checks nothing.")
    headers = {key: value for script in reversed(scripts.values()) for key, value in script.headers.items()}
    flags = {"game": game, "players": players, "count": count, "cap": cap, "points": points, "seed": seed}
    flags["computer"] = ", ".join(computer) if computer else None
    headers |= {key: str(value) for key, value in flags.items() if value is not None}
    if spoken or len(scripts) < len(set(files)):
        from diceref.replay.audio_files import Recordings, with_progress

        # A script with no labels is spoken in one voice, so there is nothing to learn from it.
        labels = (split_speaker(line.utterance)[0] for script in scripts.values() for line in script.lines)
        has_voices = len(scripts) < len(set(files)) or any(labels)
        settings = replace(settings, learn_voices=settings.learn_voices and has_voices)
        recordings = Recordings(model, settings, (path for path in files if path not in scripts))
    plan = _plan(headers, rule or [], settings.players, Manners(slang=bool(slang)))
    # No time passes between typed lines, so a script means the same on a slow computer.
    house = House(settings.dialect, acquaintances=choices.names_in(headers.get("known", "")), clock=lambda: 0)
    evening = Evening(Setup(plan, house), [JsonTranscript() if json else Transcript()])
    with ExitStack() as stack:
        if spoken:
            from diceref.live.voice_choice import fetch_voice
            from diceref.replay.spoken_script import has_flite, speak_line
            from voice.speech.renderer import Speech

            speech = stack.enter_context(Speech(fetch_voice(voice))) if voice or not has_flite() else None

        speakers: dict[str, int] = {}

        def perform(folder: Path, line: str) -> list[Reply]:
            if not spoken:
                return [evening.read(line)]
            label, words = split_speaker(line)
            sound = speak_line(words, folder, speech, speakers.setdefault(as_spoken(label or ""), len(speakers)))
            return [evening.hear(heard) for heard in recordings.hear_in_game(sound, evening)]

        evening.open()
        for path in files:
            if path in scripts:
                _run(scripts[path], evening, partial(perform, path.parent))
            else:
                for heard in recordings.hear_in_game(with_progress(path), evening):
                    evening.hear(heard)
    if not json:
        console.show(score_line(evening.table))


def _plan(headers: dict[str, str], rules: list[str], usual_players: tuple[str, ...], manners: Manners) -> Plan:
    game = choices.game_named(headers.get("game", DEFAULT_GAME))
    players = choices.players_named(headers["players"]) if "players" in headers else usual_players
    choices.check_points(headers.get("points"), players)
    if not re.fullmatch(r"\d{1,9}", cap := headers.get("cap", "0")):
        raise UsageError(f'A cap must be a number, such as 6, and not "{cap[:60]}".')
    unit = choices.unit_named(headers.get("count", "drinks"))
    stakes = Stakes(unit, choices.cap_of(int(cap)), frozenset(choices.players_named(headers.get("points", ""))))
    house_rules = choices.house_rules_named([headers.get("rules", ""), *rules])
    computers = choices.computers_named([headers.get("computer", "")], players)
    plan = Plan(game, players, house_rules, stakes, manners, computers, int(headers.get("seed") or 0))
    choices.table_for(game, plan.seated, computers=computers)
    return plan


def _run(script: Script, evening: Evening, perform: Callable[[str], list[Reply]]) -> None:
    for line in script.lines:
        before = state_of(evening.table)
        assert evening.conversation
        with blaming(script.path, line.number):
            words, meaning = line.as_said_in(evening.conversation)
        replies = [evening.tap(Tap(words, meaning))] if meaning else perform(words)
        said = sentences(*(reply.said for reply in replies if reply))
        for expectation in line.expectations:
            if (found := expectation.found_instead(said, state_of(evening.table), before)) is not None:
                raise Failure(f"{_place(script, line)}: expected {expectation}, but found {found}.")


def _place(script: Script, line: Line) -> str:
    return f'{script.path}, line {line.number}, after "{line.utterance}"'
