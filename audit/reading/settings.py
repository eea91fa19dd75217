"""What the reader may be told about the files of a run."""

from dataclasses import dataclass, field

from audit.reading.layout import Layout


@dataclass(frozen=True, repr=False)
class ReadingOptions:
    """What the user has said of how a log is written."""

    layout: Layout = field(default_factory=Layout)
    sheet: str | None = None
    encoding: str | None = None
