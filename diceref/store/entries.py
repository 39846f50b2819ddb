"""The entries of a saved evening, which are decoded only when somebody looks at them."""

from collections.abc import Iterable, MutableSequence
from typing import Any

from diceref.evening.history import Entry
from diceref.store.codec import decode


class Entries(MutableSequence[Entry]):
    """Play needs only the last entry, so a long evening resumes as fast as a short one."""

    def __init__(self, entries: Iterable[Entry | str] = ()) -> None:
        self._entries = list(entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, index: Any) -> Any:
        entry = self._entries[index]
        if isinstance(index, slice):
            return Entries(entry)
        if isinstance(entry, str):
            entry = self._entries[index] = decode(entry)
        return entry

    def __setitem__(self, index: Any, entry: Any) -> None:
        self._entries[index] = entry

    def __delitem__(self, index: int | slice) -> None:
        del self._entries[index]

    def insert(self, index: int, entry: Entry) -> None:
        self._entries.insert(index, entry)
