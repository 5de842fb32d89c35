"""A file on its way to becoming a pack, and what its owner has said about it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from wellplayed_engine.packs import Hints, PackError, Question, Reading
from wellplayed_engine.packs.reader import is_workbook
from wellplayed_pwa.core import RequestContext

if TYPE_CHECKING:
    from wellplayed_engine.packs.importer import Importer


@dataclass
class Attempt:
    context: RequestContext
    pasted: str = ""
    name: str = ""
    hints: Hints = field(default_factory=Hints)
    importer: "Importer | None" = None
    error: PackError | None = None
    reading: Reading | None = None

    @property
    def question(self) -> Question | None:
        return self.error if isinstance(self.error, Question) else None

    @property
    def has_encoding(self) -> bool:
        data = self.importer.data if self.importer else ""
        return isinstance(data, bytes) and not is_workbook(data)

    async def begin(self, data: bytes | str, name: str) -> None:
        if isinstance(data, bytes):
            await self.context.load("openpyxl" if is_workbook(data) else "charset_normalizer")
        self.context.progress("Reading", 0)
        from wellplayed_engine.packs.importer import Importer  # Too slow to load at every launch.

        self.importer, self.name = Importer(data, self.context.progress), name
        self.read(Hints())

    def read(self, hints: Hints) -> None:
        self.hints, self.error, self.reading = hints, None, None
        try:
            self.reading = self.importer.read(self.name, hints) if self.importer else None
        except PackError as error:
            self.error = error
        self.name = self.reading.pack.name if self.reading else self.name

    def clear(self) -> None:
        self.importer = self.error = self.reading = None
