"""A made-up month, and the commands that put it in a casebook and read it back."""

import json
from datetime import datetime, timedelta
from functools import cache

from blackjack.money import money
from tests.audit.logs import as_csv, command, simulated

FIRST_DAY = datetime(2026, 1, 20)
HOUSE = '[tables.BJ1]\n[tables.BJ2]\ndecks = 6\n[shifts]\nday = "06:00"\nswing = "18:15"\n'
HEAD = "time,table,round,seat,dealer,player,player_cards,dealer_cards,bet,net\n"
LOG = HEAD + (
    "2026-03-02 18:05:00,BJ1,1,2,D1,P1,AS KH,9D 9C,25,25\n"
    "2026-03-02 18:05:00,BJ1,1,3,D1,P3,10S 9H,9D 9C,10,10\n"
    "2026-03-02 19:10:00,BJ1,2,2,D1,P1,10S 9H,9D 9C,10,10\n"
    "2026-03-03 21:15:00,BJ2,3,4,D2,P2,10S 7H,10D KC,100,100\n"
    "2026-03-03 21:16:00,BJ2,4,4,D2,P2,10S 7H,10D ?,10,-10\n"
)
# The dealer draws to 18 and busts, so two hands are paid that should not be. Round 2 is apart.
OVERDRAW = HEAD + (
    "2026-03-02 18:05:00,BJ1,1,2,D1,P1,10S 7H,9D 9C 5H,25,25\n"
    "2026-03-02 18:05:00,BJ1,1,3,D1,P3,10S 8H,9D 9C 5H,10,10\n"
    "2026-03-02 18:06:00,BJ1,2,2,D1,P1,10S 7H,10D KC,10,10\n"
)


@cache
def month():
    """The rows of each of thirty days. Round numbers restart daily.

    Table BJ2 pays 6:5, which few single days can show. Dealer D01 lets player FRIEND keep one
    losing bet a night.
    """
    days = []
    for number in range(30):
        house = '[tables.BJ1]\n[tables.BJ2]\nblackjack_pays = "6:5"\n'
        rows = simulated(16, house, error_rate=0.03, seed=number)
        for row in rows:
            when = datetime.fromisoformat(row["time"]) + timedelta(minutes=10)
            row["time"] = str(datetime.combine(FIRST_DAY + timedelta(days=number), when.time()))
        losers = (
            r for r in rows if r["dealer"] == "D01" and not r["note"] and "P" not in r["actions"]
        )
        lost = next(row for row in losers if money(row["net"]) == -money(row["bet"]))
        lost.update(player="FRIEND", net="0")
        days.append(rows)
    return days


def write(path, rows):
    path.write_text(rows if isinstance(rows, str) else as_csv(rows), "utf-8")
    return path


class Book:
    def __init__(self, path):
        self.path = path

    def run(self, *words, **how):
        return command(*words, "--casebook", self.path, **how)

    def audit(self, rows, *flags, name="log.csv"):
        result = self.run("audit", write(self.path.with_name(name), rows), *flags)
        assert result.exit_code in (0, 1, 3), result.stderr
        return result

    def cases(self, *words):
        result = self.run("cases", *words)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    def findings(self, *flags):
        return json.loads(self.cases("list", "--format", "json", *flags))["findings"]

    def statuses(self):
        return {finding["id"]: finding["status"] for finding in self.findings()}

    def report(self, *flags):
        return json.loads(self.cases("report", "--format", "json", *flags))

    def decide(self, finding_id, status, comment="", by="Ann"):
        self.cases("decide", finding_id, "--as", status, "--by", by, "--comment", comment)
