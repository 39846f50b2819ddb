"""The Piper voices that can be fetched by name. All three were trained on public-domain recordings."""

from dataclasses import dataclass
from pathlib import Path

from voice.download import Download, Progress, fetch_file

HUB = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en"


@dataclass(frozen=True)
class PiperVoice:
    name: str
    description: str
    megabytes: int
    model_sha256: str
    config_sha256: str

    @property
    def short_name(self) -> str:
        return self.name.split("-")[1]

    def file_in(self, folder: Path) -> Path:
        return folder / f"{self.name}.onnx"

    def is_in(self, folder: Path) -> bool:
        return self.file_in(folder).is_file() and Path(f"{self.file_in(folder)}.json").is_file()

    def fetch(self, folder: Path, progress: Progress) -> None:
        url = f"{HUB}/{self.name.replace('-', '/')}/{self.name}.onnx"
        fetch_file(Download(f"{url}.json", self.config_sha256, 1), folder, lambda *_: None)
        fetch_file(Download(url, self.model_sha256, self.megabytes), folder, progress)


PIPER_VOICES = (
    PiperVoice(
        "en_US-john-medium",
        "American man",
        64,
        "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
        "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
    ),
    PiperVoice(
        "en_US-ljspeech-medium",
        "American woman",
        64,
        "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
        "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    ),
    PiperVoice(
        "en_GB-cori-high",
        "British woman, slower to render",
        114,
        "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903",
        "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec",
    ),
)
