"""Keeping users' text as text, in the terminal and in spreadsheets."""

from support.regex import lazy_regex

# Control characters, the marks that reorder a line, and bytes that were never text.
_UNSAFE = lazy_regex(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """One line with no escape codes. A tab or line break becomes a space, the rest `�`."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def csv_text(text: str) -> str:
    """For a CSV cell of text: a spreadsheet will not run it as a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def count_of(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
