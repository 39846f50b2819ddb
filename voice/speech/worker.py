"""The process that turns text into sound. It is kept apart because speech engines hang, crash and print.

Run as a script, with a Piper voice's file or with nothing for the system's voice. Each line of input is a JSON
[text, pace]; each answer is a line of JSON [rate, bytes, voice's name, whether it is English] and then that many bytes
of float32.
"""

import json
import os
import queue
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

WORDS_A_MINUTE = 180
ENGINE_NAMES = {"sapi5": "Windows", "nsss": "macOS", "espeak": "espeak-ng"}
# The English voices of macOS include jokes, such as Bad News and Bells.
PLAIN_VOICES = ("Samantha", "Daniel", "Alex", "Karen")


class Voice(NamedTuple):
    name: str
    english: bool
    render: Callable[[str, float], tuple[Any, int]]
    """From a text and a pace to samples and their rate."""


def choose_system_voice() -> Voice:
    import pyttsx3

    engine = pyttsx3.Engine()
    system, usual = ENGINE_NAMES[engine.driver_name], engine.getProperty("voice")
    try:
        voices = engine.getProperty("voices")
    except Exception:  # On Windows, one voice with two languages or no age spoils the whole list.
        return Voice(f"the usual voice of {system}", True, system_voice)
    english = [each for each in voices if any(str(code).startswith("en") for code in each.languages)]
    if not english:
        return Voice(f"the usual voice of {system}", False, system_voice)
    best = min(english, key=lambda each: (each.id != usual, each.name not in PLAIN_VOICES))
    other = None if best.id == usual else best.id
    return Voice(f"{best.name}, from {system}", True, lambda text, pace: system_voice(text, pace, other))


def system_voice(text: str, pace: float, voice: str | None = None) -> tuple[Any, int]:
    import pyttsx3
    import soundfile

    # An engine works once, and say() and stop() not even that.
    engine, finished = pyttsx3.Engine(), threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    if voice:
        engine.setProperty("voice", voice)
    engine.setProperty("rate", round(WORDS_A_MINUTE * pace))
    with tempfile.TemporaryDirectory(prefix="diceref-", ignore_cleanup_errors=True) as folder:
        file = Path(folder, "speech.wav")  # macOS writes AIFF, whatever the name.
        engine.save_to_file(text, str(file))
        if engine.driver_name == "espeak":
            # runAndWait() first cancels whatever espeak-ng has yet to do, which may be setting the rate.
            engine.startLoop()
        else:
            engine.runAndWait()
        # Windows has written the file by now, and never says so.
        if engine.driver_name != "sapi5":
            finished.wait()
        samples, rate = soundfile.read(file, dtype="float32", always_2d=True)
    return samples[:, 0], rate


def piper_voice(model: str) -> Voice:
    import numpy as np
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    # Left alone, onnxruntime spins on every core while the recogniser waits, and keeps all the memory it ever used.
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False
    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    voice = PiperVoice(session, config, espeak_data_dir=enter_espeak_data())

    def render(text: str, pace: float) -> tuple[Any, int]:
        chunks = voice.synthesize(text, SynthesisConfig(length_scale=config.length_scale / pace))
        return np.concatenate([np.zeros(1), *(chunk.audio_float_array for chunk in chunks)]), config.sample_rate

    name = f"{Path(model).stem}, from Piper, with the espeak-ng that Piper bundles"
    return Voice(name, config.espeak_voice.startswith("en"), render)


def enter_espeak_data() -> Path:
    """Gives a short path to Piper's data. Its espeak-ng cuts a path at 160 bytes, and on Windows misreads accents."""
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    os.chdir(ESPEAK_DATA_DIR.parent)
    return Path(ESPEAK_DATA_DIR.name)


def read_requests(lines: BinaryIO, requests: "queue.SimpleQueue[bytes]") -> None:
    """Input ends when the parent dies, however it dies. Then so do we, even with the engine hung."""
    for line in lines:
        requests.put(line)
    os._exit(0)


def main() -> None:
    # The pipes are moved out of the libraries' way. They print, and on Windows one that is being loaded looks at
    # standard input, and so waits for any read of it to end.
    lines, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=read_requests, args=(lines, requests), daemon=True).start()
    voice = piper_voice(sys.argv[1]) if sys.argv[1:] else choose_system_voice()
    while True:
        samples, rate = voice.render(*json.loads(requests.get()))
        sound = samples.astype("<f4").tobytes()
        answers.write(json.dumps([rate, len(sound), voice.name, voice.english]).encode() + b"\n" + sound)
        answers.flush()


if __name__ == "__main__":
    main()
