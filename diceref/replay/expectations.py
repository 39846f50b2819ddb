"""What a line of a script says must hold afterwards: the part after `=>`."""

import re
from dataclasses import dataclass
from typing import Any

from diceref.config.choices import nearest
from engine.games import TITLES

FIELDS = ("turn", "awaiting", "claim", *TITLES, "players", "drinks", "rules", "says")
FLAGS = ("silent", "speaks", "same")
_SEVERAL_WORDS = ("turn", *TITLES, "players", "drinks", "says")
# A comma also stands inside a value, so it parts two expectations only if the second plainly begins there.
_SEPARATOR = re.compile(rf"(?:[,;] ?| and )(?=\w+=|(?:{'|'.join(FLAGS)})(?:[ ,;]|$))|(?<=\w)[,;]$")

State = dict[str, Any]


@dataclass(frozen=True)
class Expectation:
    key: str
    value: str = ""

    def __str__(self) -> str:
        return f"{self.key}={self.value}" if self.value else self.key

    def found_instead(self, said: str, state: State, before: State) -> str | None:
        """None if it holds."""
        reply = f'the reply "{said}"' if said else "silence"
        match self.key:
            case "silent":
                return reply if said else None
            case "speaks":
                return None if said else reply
            case "says":
                return None if self.value.casefold() in said.casefold() else reply
            case "same":
                changed = [key for key in state if state[key] != before[key]]
                return f"a change of {', '.join(changed)}" if changed else None
            case "drinks":
                totals = [f"{name}:{total}" for name, total in state["drinks"].items()]
                return None if set(self.value.split(",")) <= set(totals) else f"drinks={','.join(totals)}"
            case "players":
                found = ",".join(state["players"])
            case "rules":
                found = str(len(state["rules"]))
            case _:
                found = state[self.key] or "none"
        return None if found == self.value else f"{self.key}={found}"


def read_expectations(text: str) -> tuple[Expectation, ...]:
    """Raises ValueError, with the nearest right form."""
    found: list[Expectation] = []
    for word in _SEPARATOR.sub(" ", re.sub(r" ?([=,:]) ?", r"\1", text)).split():
        key, equals, value = word.partition("=")
        with_colon = word.partition(":")[0] in FIELDS and ":" in word
        if key.casefold() in (FIELDS if equals else FLAGS):
            if equals and not value:
                raise ValueError(f'"{word}" needs a value, as in "turn=Bob"')
            found.append(Expectation(key.casefold(), value))
        elif found and found[-1].key in _SEVERAL_WORDS and not equals and not with_colon:
            found[-1] = Expectation(found[-1].key, f"{found[-1].value} {word}")
        else:
            valid = [*(f"{field}=" for field in FIELDS), *FLAGS]
            raise ValueError(f'"{word[:60]}" is no expectation. The nearest is "{nearest(key + equals, valid)}"')
    return tuple(found)
