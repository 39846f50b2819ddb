"""The entries of a saved evening, which are decoded only when somebody looks at them."""

from collections import UserList
from typing import Any

from diceref.store.codec import decode


class Entries(UserList[Any]):
    """Play needs only the last entry, so a long evening resumes as fast as a short one."""

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int) and isinstance(self.data[index], str):
            self.data[index] = decode(self.data[index])
        return super().__getitem__(index)
