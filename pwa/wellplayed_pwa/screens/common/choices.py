"""A row of buttons that sets one field of a record."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Choice:
    field: str
    label: str
    answers: Mapping[Any, str]
    hint: str = ""
    applies: Callable[[Any], bool] = lambda record: True
    several: bool = False
    """The field is a tuple, and each button adds or removes its value."""
    unlisted: Mapping[Any, str] = dataclasses.field(default_factory=dict)
    """Answers that can be said, and have no button."""

    @property
    def every_answer(self) -> Mapping[Any, str]:
        return {**self.answers, **self.unlisted}

    def is_set(self, record: Any, value: Any) -> bool:
        current = getattr(record, self.field)
        return bool(value in current if self.several else value == current)

    def labels_set(self, record: Any) -> list[str]:
        return [label for value, label in self.every_answer.items() if self.is_set(record, value)]


def chosen(choices: Iterable[Choice], record: Any, form: Mapping[str, str]) -> dict[str, Any]:
    """The change that the form asks for, as keyword arguments for `replace`."""
    for choice in choices:
        for value in choice.every_answer:
            if (choice.field, str(value)) != (form.get("field"), form.get("value")):
                continue
            if not choice.several:
                return {choice.field: value}
            toggled = set(getattr(record, choice.field)) ^ {value}
            return {choice.field: tuple(each for each in choice.answers if each in toggled)}
    return {}
