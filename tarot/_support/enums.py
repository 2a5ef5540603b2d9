"""The base of the enums whose members are words that players say and files hold."""

from enum import Enum
from typing import NoReturn

from tarot.errors import unknown_name


class Term(Enum):
    """An enum whose ``str`` is its value and whose ``repr`` can be pasted back."""

    _value_: str

    # Members are singletons, and Enum's own hash runs in Python.
    __hash__ = object.__hash__

    def __str__(self) -> str:
        return self._value_

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise unknown_name(cls.__name__, value, (member._value_ for member in cls))
