"""The stated limits on a log. Past one of them the whole file is refused."""

LINE_BYTES = 64 * 1024
COLUMNS = 1_000
CARDS_IN_HAND = 40
ROWS_IN_ROUND = 200
AMOUNT_DIGITS = 12  # an amount is at most 10^12
JSON_DEPTH = 32
JSON_RECORD_CHARS = 1 << 20
EVENTS_IN_ROUND = 2_000
OPEN_ROUNDS = 5_000
WORKBOOK_BYTES = 1 << 30
WORKBOOK_CELLS = 30_000_000
