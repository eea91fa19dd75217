"""What the reader may be told about the files of a run."""

from dataclasses import dataclass, field

from audit.reading.layout import Layout


@dataclass(frozen=True)
class ReadingOptions:
    layout: Layout = field(default_factory=Layout)
    sheet: str | None = None
    encoding: str | None = None
