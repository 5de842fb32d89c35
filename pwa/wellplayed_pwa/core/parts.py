"""Gives each handler what its signature asks for.

A part is an object of which the app has one, such as the narrator or a screen's memory of what has
been typed. Its constructor names the parts that it needs, so a test can build it by hand.
"""

import functools
import inspect
from collections.abc import Awaitable, Callable, Iterator
from typing import Annotated, Any, TypeVar, get_args, get_origin

T = TypeVar("T")


class Parts(dict[type, Any]):
    """By class. One that was not given is built when first needed, and then kept."""

    def __missing__(self, kind: type) -> Any:
        self[kind] = kind(*(self[need] for need in needs(kind)))
        return self[kind]

    async def call(self, handler: Callable[..., Awaitable[T]], path_parameters: Iterator[str]) -> T:
        """A `str` is the next path parameter, and `Annotated[T, find]` is what `find` returns."""
        arguments = []
        for need in needs(handler):
            if get_origin(need) is Annotated:
                arguments.append(await self.call(get_args(need)[1], path_parameters))
            else:
                arguments.append(next(path_parameters) if need is str else self[need])
        return await handler(*arguments)


@functools.cache
def needs(function: Callable[..., Any]) -> list[Any]:
    parameters = inspect.signature(function).parameters.values()
    return [each.annotation for each in parameters if each.default is each.empty]
