"""Events as users' code gets them."""

import dis
import operator
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from types import CodeType
from typing import Any, Self


def event_type(base: type, indices: dict[str, int]) -> type:
    """For one log. `base` is a tuple that asks `_index_of` about a key that is a name."""

    def reduce(event: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple, (tuple(event),)

    members = {"__slots__": (), "_index_of": indices.__getitem__, "__reduce__": reduce}
    return type("tuple", (base,), members)  # So named in messages, as in native ones.


@lru_cache(maxsize=1024)
def tests_for_none(code: CodeType) -> bool:
    """Then its author has decided what a missing value means."""
    return any(
        "_NONE" in then.opname
        or (
            first.opname == "LOAD_CONST"
            and first.argval is None
            and then.opname in ("IS_OP", "COMPARE_OP")
        )
        for first, then in pairwise(dis.get_instructions(code))
    )


def _on_numbers(name: str, swaps: bool = False) -> Callable[["NumberText", Any], Any]:
    """The operator on its number, unless the other side is other text."""
    on_text = getattr(str, f"__{'r' if swaps else ''}{name}__", lambda *_: NotImplemented)

    def apply(self: "NumberText", other: Any) -> Any:
        number = other.number if isinstance(other, NumberText) else other
        if not isinstance(number, int | float):
            return on_text(self, other)
        sides = (number, self.number) if swaps else (self.number, number)
        return getattr(operator, name)(*sides)

    return apply


class NumberText(str):
    """Text that holds a number. Python's own text would put 900 after 1000."""

    number: float

    def __new__(cls, text: str, number: float) -> Self:
        made = super().__new__(cls, text)
        made.number = number
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return NumberText, (str(self), self.number)

    def __float__(self) -> float:
        return float(self.number)

    def __eq__(self, other: object) -> bool:
        """Beside text it keeps its spelling, as ids need."""
        return other == self.number if isinstance(other, int | float) else str(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


for _name in ("lt", "le", "gt", "ge"):
    setattr(NumberText, f"__{_name}__", _on_numbers(_name))
for _name in ("add", "sub", "mul", "truediv"):
    setattr(NumberText, f"__{_name}__", _on_numbers(_name))
    setattr(NumberText, f"__r{_name}__", _on_numbers(_name, swaps=True))
