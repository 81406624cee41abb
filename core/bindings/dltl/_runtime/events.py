"""Events as users' code gets them."""

from typing import Any


def event_type(base: type, indices: dict[str, int]) -> type:
    """For one log. `base` is a tuple that asks `_index_of` about a key that is a name."""

    def reduce(event: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple, (tuple(event),)

    members = {"__slots__": (), "_index_of": indices.__getitem__, "__reduce__": reduce}
    return type("tuple", (base,), members)  # So named in messages, as in native ones.
