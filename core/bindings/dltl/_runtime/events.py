"""Events as users' code gets them."""

from typing import Any


def event_type(indices: dict[str, int]) -> type:
    """For one log: a tuple that the names of its columns index too."""
    item = tuple.__getitem__

    class Event(tuple[Any, ...]):
        __slots__ = ()

        def __getitem__(self, key: Any) -> Any:
            return item(self, indices[key] if key.__class__ is str else key)

        def __reduce__(self) -> tuple[Any, ...]:
            return tuple, (tuple(self),)

    Event.__name__ = "tuple"  # In messages, as in those of native expressions.
    return Event
