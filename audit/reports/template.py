"""A blank log to type into."""

from pathlib import Path

from audit.reading.fields import NETS, STAKES

COLUMNS = {
    "time": "When the round was dealt, as 2026-01-05 18:30.",
    "table": "The table's id.",
    "round": "The round's number. Give it on each row of the round.",
    "dealer": "The dealer's name or id.",
    "seat": "The seat. The hands of a split share it.",
    "player": "The player's name or id.",
    "player_cards": "In the order received: AS 10H 4D. Suits are optional; ? is a card not seen.",
    "dealer_cards": "The first two, then the draws in order.",
    "dealer_up": "The up card.",
    "actions": "H hit, S stand, D double, P split, R surrender, E even money.",
    "bet": "The stake before any double.",
    "insurance": "The insurance stake, on the box's first row.",
    "net": "The player's profit or loss, insurance included: 25, -25, 0.",
    "result": "As called: win, lose, push, blackjack, bust, surrender or void.",
    "note": "Anything else.",
}


def write_csv_template(path: Path) -> None:
    path.write_text(",".join(COLUMNS) + "\n", encoding="utf-8")


def write_workbook_template(path: Path) -> None:
    import io

    import xlsxwriter

    made = io.BytesIO()
    with xlsxwriter.Workbook(made, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Hands")
        heading = book.add_format({"bold": True, "font_color": "white", "bg_color": "#14532d"})
        # As text, or a spreadsheet turns 10-7 into a date and 007 into 7.
        text, amount = book.add_format({"num_format": "@"}), book.add_format({"num_format": "0.00"})
        for column, (name, advice) in enumerate(COLUMNS.items()):
            width = 20 if name.endswith("cards") or name in ("time", "note") else 11
            sheet.set_column(column, column, width, amount if name in (*STAKES, *NETS) else text)
            sheet.write_string(0, column, name, heading)
            tip = {"validate": "any", "input_title": name, "input_message": advice}
            sheet.data_validation(0, column, 1, column, tip)
        sheet.freeze_panes(1, 0)
    path.write_bytes(made.getvalue())
