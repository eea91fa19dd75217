"""From the bytes of a growing file to its text, never cutting a character or a row in two."""

import codecs
import io
from pathlib import Path

from audit.reading import limits
from audit.reading.quotes import cell_edges, safe_end
from audit.reading.shapes.shape import is_json
from audit.reading.source import Source, after_bad_byte, as_text
from support.errors import UpcardError

_FEWEST_BYTES = 8  # enough to show a byte order mark, or UTF-16 without one


class GrowingText:
    def __init__(self, name: str, encoding: str | None, scratch: Path) -> None:
        self._name, self._encoding, self._path = name, encoding, scratch / "start"
        self._decoder: io.IncrementalNewlineDecoder | None = None
        self._start, self.held = b"", ""
        self._is_json: bool | None = None

    def add(self, data: bytes) -> str:
        """The text that is now whole. JSON is passed on as it comes, since its parser can wait."""
        if self._decoder is None:
            self._start += data.lstrip(b"\0") if data.startswith(b"\0\0\0") else data
            if len(self._start.strip()) < _FEWEST_BYTES:
                return ""
            data, self._start = self._start, b""
            self._decoder = io.IncrementalNewlineDecoder(self._decoder_for(data), translate=True)
        text = self.held + self._decoder.decode(data)
        if self._is_json is None and "\n" in text:
            self._is_json = is_json(text[:4096])
        if self._is_json:
            self.held = ""
            return text
        whole = text[: text.rfind("\n") + 1]
        cut = safe_end(whole, cell_edges(whole)) if '"' in whole else len(whole)
        self.held = text[cut:]
        if len(text) - len(whole) > limits.LINE_BYTES:
            if not (self._is_json is None and is_json(text[:4096])):
                raise UpcardError(f"{self._name}: a line is past the limit of 64 KiB")
            self._is_json = True
        return text[:cut]

    def whole_lines(self) -> str:
        """The lines that were held back for a quote that has not been closed."""
        cut = self.held.rfind("\n") + 1
        text, self.held = self.held[:cut], self.held[cut:]
        return text

    def _decoder_for(self, start: bytes) -> codecs.IncrementalDecoder:
        if start.startswith((b"\x1f\x8b", b"PK\x03\x04")):
            raise UpcardError(
                f"{self._name}: a workbook or a gzip file cannot be followed; audit it without"
                " --follow"
            )
        self._path.write_bytes(start)
        source = as_text(Source(self._name, self._path), self._encoding)
        try:
            codecs.getincrementaldecoder(source.encoding)().decode(start)
        except UnicodeError:
            source = source if self._encoding else after_bad_byte(source)
        return codecs.getincrementaldecoder(source.encoding)("replace")
