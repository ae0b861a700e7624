"""A queue that takes turns between clients, and between the calls of each client."""

import math
from typing import Generic, NamedTuple, TypeVar

Item = TypeVar("Item")


class Owner(NamedTuple):
    client: str
    call: int
    # The call's own, in `time.monotonic` seconds.
    deadline: float = math.inf


class FairQueue(Generic[Item]):
    def __init__(self) -> None:
        # Dictionaries keep their order, so each serves as a queue from which any member can leave.
        self._clients: dict[str, dict[int, dict[Item, None]]] = {}
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def push(self, owner: Owner, item: Item) -> None:
        self._clients.setdefault(owner.client, {}).setdefault(owner.call, {})[item] = None
        self._length += 1

    def pop(self) -> Item:
        """The oldest item of the call whose turn it is. That call and its client then go to the back."""
        client = next(iter(self._clients))
        calls = self._clients[client] = self._clients.pop(client)
        call = next(iter(calls))
        items = calls[call] = calls.pop(call)
        item = next(iter(items))
        self.discard(Owner(client, call), item)
        return item

    def discard(self, owner: Owner, item: Item) -> None:
        calls = self._clients.get(owner.client, {})
        items = calls.get(owner.call, {})
        if item not in items:
            return
        del items[item]
        self._length -= 1
        if not items:
            del calls[owner.call]
        if not calls:
            del self._clients[owner.client]
