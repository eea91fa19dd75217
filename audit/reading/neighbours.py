"""What a file needs of the files beside it in a run, in case a round of events spans them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from audit.reading.shapes.seams import Seam
    from audit.reading.shapes.shape import Shape


@dataclass(eq=False, repr=False)
class Neighbours:
    """The file before this one, and a way to learn the shape of the next."""

    before: "Neighbours | None"
    next_shape: "Callable[[], Shape | None]"
    seam: "Seam | None" = None  # with the next file, once this one has been read
