"""The entries of a saved evening, which are decoded only when somebody looks at them."""

from collections import UserList
from functools import cached_property
from typing import Any

from diceref.evening.history import Entry
from diceref.store.codec import decode


class Entries(UserList[Any]):
    """Play needs only the last entry, so a long evening resumes as fast as a short one."""

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int) and isinstance(self.data[index], str):
            self.data[index] = decode(self.data[index])
        return super().__getitem__(index)

    def skimmed(self) -> list[Entry]:
        """Some are without their tables, which are most of the work of decoding."""
        for each in self.data:
            if isinstance(each, str) and each not in self._skimmed:
                self._skimmed[each] = decode(each, leaving_out=("table", "last_dice"))
        return [self._skimmed[each] if isinstance(each, str) else each for each in self.data]

    @cached_property
    def _skimmed(self) -> dict[str, Entry]:
        return {}
