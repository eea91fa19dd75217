"""`upcard explain`: what a finding or a cause means, with a log that the audit itself flags."""

from collections.abc import Iterator

from audit.codes import CODES, UNEXPLAINED
from audit.findings import Finding
from audit.options import Options
from audit.run import run_audit
from blackjack.house_file import house_from_toml
from blackjack.mistakes import EXPLANATIONS
from blackjack.mistakes.settling import SETTLING_MISTAKES
from blackjack.toml_file import nearest
from support.errors import UpcardError
from support.scratch import scratch_folder

CAUSES = {mistake.name: mistake.explanation for mistake in SETTLING_MISTAKES} | {
    UNEXPLAINED: "No mistake in the catalogue gives the amount recorded."
}
_HANDS = "player_cards,dealer_cards,actions,bet,"
_NET, _INSURED, _PAIRS = _HANDS + "net", _HANDS + "insurance,net", _HANDS + "perfect_pairs,net"
_EVENTS, _REST_OF_DEAL = "event,seat,card,amount", "card,dealer,KD,\ncard,1,9H,\ncard,dealer,8C,\n"
_PAIRS_HOUSE = "[side_bets.perfect_pairs]"

# The header, the rows, and any line of a house file that the example needs.
EXAMPLES: dict[str, tuple[str, str, str]] = {
    "overpaid": (_NET, "10S 8H,10D 8C,S,25,25", ""),
    "underpaid": (_NET, "AS KH,9D 8C,,25,25", ""),
    "wrong-result": (_HANDS + "result", "10S 7H,10D 9C,S,25,win", ""),
    "dealer-stood-early": (_NET, "10S 3H,10D 6C,S,25,-25", ""),
    "dealer-overdrew": (_NET, "10S 9H,10D 7C AS,S,25,25", ""),
    "needless-draw": (_NET, "10S 6H KD,10D 4C 5S,H,25,-25", ""),
    "wrong-total": (_HANDS + "player_total,net", "9S 4H 7D,10D 8C,H,25,19,25", ""),
    "illegal-action": (_NET, "2S 4H 5D 9C,10D 8C,H D,25,50", ""),
    "bet-outside-limits": (_NET, "10S 9H,10D 8C,S,5,5", "min_bet = 10"),
    "unreadable-row": (_NET, "10S 9X,10D 8C,S,25,25", ""),
    "duplicate-row": ("round,seat," + _NET, "7,2,10S 9H,10D 8C,S,25,25\n" * 2, ""),
    "inconsistent-round": (_NET, "10S 9H,10D 8C,H S,25,25", ""),
    "impossible-cards": (_NET, "KS 9H,KS 8C,S,25,25", "decks = 1"),
    "late-bet": (_EVENTS, f"bet,1,,10\ncard,1,AS,\nbet,1,,50\n{_REST_OF_DEAL}payout,1,,50", ""),
    "wrong-deal-order": (
        _EVENTS,
        "bet,1,,10\ncard,dealer,KD,\ncard,1,AS,\ncard,1,9H,\ncard,dealer,8C,\npayout,1,,10",
        "",
    ),
    "unshuffled-cards": (_NET, "2S 4S 6S 7S,3S 5S 8S 9S,H H,10,10", ""),
    "impossible-shoe": (
        "shoe,round," + _NET,
        "1,1,AS 9H,KD 8C,S,10,10\n1,2,AS 8H,QD 7C,S,10,10",
        "decks = 1",
    ),
    "overdraw": (_NET, "10S 5H,10D 7C 8S,S,25,25", ""),
    "insurance-unpaid": (_INSURED, "10S 9H,AS KH,,50,25,-75", ""),
    "insurance-wrong-odds": (_INSURED, "10S 9H,AS KH,,50,25,-25", ""),
    "insurance-left": (_INSURED, "10S 9H,AS 7H,S,50,25,50", ""),
    "bonus-unpaid": (_NET, "6S 7H 8D,KD 9C,H,10,10", 'base = "spanish-21"'),
    "bonus-after-double": (_NET, "2S 3H 4D 5C 7S,KD 8C,H H D,10,30", 'base = "spanish-21"'),
    "bonus-wrong-odds": (_NET, "6H 7H 8H,KD 9C,H,10,15", 'base = "spanish-21"'),
    "22-paid": (_NET, "KS 9H,KD 6C 6S,S,10,10", 'base = "free-bet"'),
    "lammer-unpaid": (_NET, "6S 5H 9D,KD 8C,D,10,10", 'base = "free-bet"'),
    "lammer-charged": (_NET, "6S 5H 2D,KD 8C,D,10,-20", 'base = "free-bet"'),
    "tie-pushed": (_NET, "KS 9H,QD 9C,S,10,0", 'base = "double-exposure"'),
    "rescue-mischarged": (_NET, "6S 5H 2D,KD 8C,D R,10,-20", 'base = "spanish-21"'),
    "wrong-rounding": (_NET, "AS KH,9D 8C,,15,23", ""),
    "natural-paid-even": (_NET, "AS KH,9D 8C,,25,25", ""),
    "natural-wrong-odds": (_NET, "AS KH,9D 8C,,25,30", ""),
    "split-21-paid-as-natural": (_NET, "AS KH,9D 8C,P,20,30", ""),
    "drawn-21-paid-as-natural": (_NET, "9S 5H 7D,9D 8C,H,20,30", ""),
    "even-money-paid-as-natural": (_NET, "AS KH,AD 8C,E,20,30", ""),
    "double-ignored": (_NET, "7S 4H 9D,10D 8C,D,25,25", ""),
    "surrender-mischarged": (_NET, "10S 6H,10D 9C,R,50,-50", ""),
    "extra-stake-taken": (_NET, "7S 4H 9D,KD AC,D,25,-50", "hole_card = false"),
    "bust-paid": (_NET, "10S 6H KD,10D 9C,H,25,25", ""),
    "push-paid": (_NET, "10S 8H,10D 8C,S,25,25", ""),
    "push-taken": (_NET, "10S 8H,10D 8C,S,25,-25", ""),
    "loser-paid": (_NET, "10S 7H,10D 9C,S,25,25", ""),
    "loser-left": (_NET, "10S 7H,10D 9C,S,25,0", ""),
    "winner-taken": (_NET, "10S KH,10D 9C,S,25,-25", ""),
    "winner-unpaid": (_NET, "10S KH,10D 9C,S,25,0", ""),
    "side-bet-unpaid": (_PAIRS, "KS KH,10D 9C,S,25,5,20", _PAIRS_HOUSE),
    "side-bet-wrong-odds": (_PAIRS, "KS KC,10D 9C,S,25,5,55", _PAIRS_HOUSE),
    "side-bet-left": (_PAIRS, "KS QH,10D 9C,S,25,5,25", _PAIRS_HOUSE),
    "side-bet-loser-paid": (_PAIRS, "KS 10H,10D 9C,S,25,5,55", _PAIRS_HOUSE),
    UNEXPLAINED: (_NET, "10S KH,10D 9C,S,35,53", ""),
}


def index() -> Iterator[str]:
    yield "Findings"
    for name, code in CODES.items():
        yield f"  {name:27}{code.meaning.partition('. ')[0].partition(':')[0].rstrip('.')}."
    yield "\nCauses of a wrong amount, most specific first"
    yield from (f"  {name:27}{meaning}" for name, meaning in CAUSES.items())
    yield "\nMistakes in counting and drawing, which the trainer names"
    yield from (f"  {name:27}{said}" for name, said in EXPLANATIONS.items() if name not in CAUSES)
    yield "\nFor one of them with an example: upcard explain NAME"


def explanation(name: str) -> Iterator[str]:
    name = name.strip().lower().replace("_", "-")
    if name in CODES:
        yield f"{name} (a {CODES[name].group} finding)\n{CODES[name].meaning}"
    elif name in CAUSES:
        yield f"{name} (a cause of a wrong amount)\n{CAUSES[name]}"
    elif name in EXPLANATIONS:
        yield f"{name} (a mistake that the trainer names)\n{EXPLANATIONS[name]}"
        return
    else:
        known = nearest(name, [*CODES, *CAUSES, *EXPLANATIONS])
        raise UpcardError(f"no finding or cause is called '{name}' (nearest: {known})")
    header, rows, rules = EXAMPLES[name]
    yield f"\nExample, under {f'a house file with {rules}' if rules else 'classic'}:\n"
    yield from (f"  {line}" for line in (header, *rows.splitlines()))
    for finding in example_findings(name):
        yield f"\n  line {finding.line}: {finding.code}: {finding.message}"


def example_findings(name: str) -> tuple[Finding, ...]:
    header, rows, rules = EXAMPLES[name]
    with scratch_folder() as folder:
        path = folder / "example.csv"
        path.write_text(f"{header}\n{rows}\n", encoding="utf-8")
        audit = run_audit([str(path)], house_from_toml(rules), Options(strict=True))
        return tuple(audit.findings)
