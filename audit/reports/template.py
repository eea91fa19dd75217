"""A blank log to type into."""

from pathlib import Path

from blackjack.house import House
from blackjack.side_bets import side_bet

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


_TEXT = frozenset(COLUMNS.keys() - {"bet", "insurance", "net"} | {"hand"})


def columns_for(house: House) -> dict[str, str]:
    """The usual columns with those that the house's games need, and advice on each."""
    games, advice = house.all_rules, dict(COLUMNS)
    after: dict[str, dict[str, str]] = {"seat": {}, "bet": {}, "insurance": {}}
    if any(game.has_lammers for game in games):
        after["seat"]["hand"] = (
            "1, 2 and so on for the hands of a split. The real bet is on hand 1."
        )
        after["bet"]["free"] = (
            "How much of the bet and the double was lammers. 0 if the player paid."
        )
    if any(game.switch for game in games):
        after["seat"]["hand"] = "1 or 2. The hands of a split are 1a and 1b, or 2a and 2b."
        advice["actions"] += " W, first and on both hands, if the cards were switched."
    if any(game.rescue != "none" for game in games):
        advice["actions"] += " D R is a rescue."
    for game in games:
        for name, _ in game.side_bets:
            title = side_bet(name, game).title[:100]
            after["insurance"][name] = f"The stake on {title}, on the box's first row."
            advice["net"] = "The player's profit or loss, with insurance and side bets: 25, -25, 0."
    columns: dict[str, str] = {}
    for name, text in advice.items():
        columns |= {name: text, **after.get(name, {})}
    return columns


def write_csv_template(path: Path, columns: dict[str, str]) -> None:
    path.write_text(",".join(columns) + "\n", encoding="utf-8")


def write_workbook_template(path: Path, columns: dict[str, str]) -> None:
    import io

    import xlsxwriter

    made = io.BytesIO()
    with xlsxwriter.Workbook(made, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Hands")
        heading = book.add_format({"bold": True, "font_color": "white", "bg_color": "#14532d"})
        # As text, or a spreadsheet turns 10-7 into a date and 007 into 7.
        text, amount = book.add_format({"num_format": "@"}), book.add_format({"num_format": "0.00"})
        for column, (name, advice) in enumerate(columns.items()):
            width = (
                20 if name.endswith("cards") or name in ("time", "note") else max(11, len(name) + 2)
            )
            sheet.set_column(column, column, width, text if name in _TEXT else amount)
            sheet.write_string(0, column, name, heading)
            tip = {"validate": "any", "input_title": name[:32], "input_message": advice}
            sheet.data_validation(0, column, 1, column, tip)
        sheet.freeze_panes(1, 0)
    path.write_bytes(made.getvalue())
