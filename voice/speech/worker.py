"""The process that turns text into sound. It is kept apart because speech engines hang, crash and print.

Run as a script, with a Piper voice's file or with nothing for the system's voice. Each line of input is a JSON
[text, pace]; each answer is a line "RATE BYTES" and then that many bytes of float32.
"""

import json
import os
import queue
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

WORDS_A_MINUTE = 180

Engine = Callable[[str, float], tuple[Any, int]]


def system_voice(text: str, pace: float) -> tuple[Any, int]:
    import pyttsx3
    import soundfile

    # An engine works once, and say() and stop() not even that. runAndWait() may return before the file is written.
    engine, finished = pyttsx3.Engine(), threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.setProperty("rate", round(WORDS_A_MINUTE * pace))
    with tempfile.TemporaryDirectory(prefix="diceref-") as folder:
        file = Path(folder, "speech.wav")
        engine.save_to_file(text, str(file))
        engine.runAndWait()
        finished.wait()
        samples, rate = soundfile.read(file, dtype="float32", always_2d=True)
    return samples[:, 0], rate


def piper_voice(model: str) -> Engine:
    import numpy as np
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    # Left alone, onnxruntime spins on every core while the recogniser waits, and keeps all the memory it ever used.
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False
    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    voice = PiperVoice(onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"]), config)

    def render(text: str, pace: float) -> tuple[Any, int]:
        chunks = voice.synthesize(text, SynthesisConfig(length_scale=config.length_scale / pace))
        return np.concatenate([np.zeros(1), *(chunk.audio_float_array for chunk in chunks)]), config.sample_rate

    return render


def read_requests(requests: "queue.SimpleQueue[bytes]") -> None:
    """Input ends when the parent dies, however it dies. Then so do we, even with the engine hung."""
    with open(0, "rb", closefd=False) as lines:
        for line in lines:
            requests.put(line)
    os._exit(0)


def main() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # Imported before the thread starts: on Windows, loading a library waits for a blocked read of the input.
    import soundfile  # noqa: F401

    engine = piper_voice(sys.argv[1]) if sys.argv[1:] else system_voice
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=read_requests, args=(requests,), daemon=True).start()
    while True:
        samples, rate = engine(*json.loads(requests.get()))
        sound = samples.astype("<f4").tobytes()
        answers.write(b"%d %d\n" % (rate, len(sound)) + sound)
        answers.flush()


if __name__ == "__main__":
    main()
