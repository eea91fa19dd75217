"""Passphrases, PINs, join codes and sign-ins, for a front end that many people share."""

import hashlib
import hmac
import math
import re
import secrets
import unicodedata
from datetime import timedelta

from support.errors import UpcardError
from trainer.session.sittings import Clock
from trainer.store import SchoolClass, Store, Trainee, accounts, clean_name
from trainer.store.accounts import INSTRUCTOR
from trainer.store.classes import classes, enrol
from trainer.store.records import now

SHORTEST_PASSPHRASE = 10
MOST_IN_A_CLASS = 500
FREE_GUESSES = 5
TRAINEE_DAYS, INSTRUCTOR_DAYS = 120, 14  # that a sign-in lasts
_FIRST_WAIT = 15  # seconds
# A passphrase is far harder to guess than a PIN, and anyone could make the instructor wait.
_LONGEST_PIN_WAIT, _LONGEST_PASSPHRASE_WAIT = 3600, 60
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is read as another
_CODE_LENGTH = 8
_SCRYPT = 1 << 14, 8, 1


def checked_pin(text: str) -> str:
    pin = _plain(text)
    if not re.fullmatch("[0-9]{4,8}", pin):
        raise UpcardError("A PIN is 4 to 8 digits.")
    return pin


def checked_passphrase(text: str, again: str) -> str:
    if len(_plain(text)) < SHORTEST_PASSPHRASE:
        raise UpcardError(f"A passphrase has at least {SHORTEST_PASSPHRASE} characters.")
    if _plain(text) != _plain(again):
        raise UpcardError("The two passphrases differ.")
    return text


def random_pin() -> str:
    return f"{secrets.randbelow(10**6):06}"


def hash_secret(secret: str) -> str:
    """It is slow on purpose, and lets other threads run meanwhile."""
    return _hashed(secret, secrets.token_hex(16), *_SCRYPT)


def secret_matches(secret: str, hashed: str | None) -> bool:
    """It takes as long where there is no hash, so that the time tells nothing."""
    _, n, r, p, salt, _ = (hashed or "scrypt${}${}${}$00$".format(*_SCRYPT)).split("$")
    return hmac.compare_digest(_hashed(secret, salt, int(n), int(r), int(p)), hashed or "")


def _hashed(secret: str, salt: str, n: int, r: int, p: int) -> str:
    digest = hashlib.scrypt(_plain(secret).encode(), salt=bytes.fromhex(salt), n=n, r=r, p=p)
    return f"scrypt${n}${r}${p}${salt}${digest.hex()}"


def _plain(secret: str) -> str:
    """Phones differ in how they encode an accent, and some add a space after a word."""
    return unicodedata.normalize("NFKC", secret).strip()


class Guesses:
    """Counted for each account, since a whole room can share one address."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._made: dict[str, tuple[int, float]] = {}  # how many, and when the next may come

    def make(self, account: str) -> int:
        """Count a guess before it is checked. If it must wait, the seconds left; or else 0."""
        count, allowed_at = self._made.get(account, (0, -math.inf))
        if self._clock() < allowed_at:
            return math.ceil(allowed_at - self._clock())
        longest = _LONGEST_PASSPHRASE_WAIT if account == INSTRUCTOR else _LONGEST_PIN_WAIT
        over = count + 1 - FREE_GUESSES
        wait = min(_FIRST_WAIT * 2**over, longest) if over >= 0 else 0
        self._made[account] = count + 1, self._clock() + wait
        return 0

    def forget(self, account: str) -> None:
        self._made.pop(account, None)


def sign_in(store: Store, account: str) -> str:
    """The token for the browser to keep."""
    token = secrets.token_urlsafe(32)
    days = INSTRUCTOR_DAYS if account == INSTRUCTOR else TRAINEE_DAYS
    accounts.add_sign_in(store, account, _token_hash(token), now() + timedelta(days))
    return token


def account_of(store: Store, token: str | None) -> str | None:
    return accounts.signed_in(store, _token_hash(token)) if token else None


def sign_out(store: Store, token: str) -> None:
    accounts.remove_sign_in(store, _token_hash(token))


def _token_hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def join_code(store: Store, class_id: str, *, new: bool = False) -> str:
    """A class gets its code when that is first asked for."""
    code = accounts.class_codes(store).get(class_id)
    if new or code is None:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        accounts.set_class_code(store, class_id, code)
    return code


def class_with_code(store: Store, typed: str) -> SchoolClass | None:
    wanted, codes = re.sub(r"[\s-]", "", typed).upper(), accounts.class_codes(store)
    return next((one for one in classes(store) if codes.get(one.id) == wanted), None)


def trainee_signing_in(store: Store, name: str) -> Trainee | None:
    """The one with exactly this name, or else the only one whose name is like it."""
    if exact := store.find_trainee(name):
        return exact
    alike = store.trainees_like(name)
    return alike[0] if len(alike) == 1 else None


def check_can_join(store: Store, class_id: str, name: str) -> None:
    """A name that is taken is refused, or whoever typed it would get that trainee's record."""
    if store.find_trainee(clean_name(name)) or store.trainees_like(name):
        raise UpcardError(
            "That name is taken. If it is yours, sign in with your PIN, or ask your instructor"
            " for a new PIN. If not, add an initial."
        )
    if sum(one.class_id == class_id for one in store.trainees()) >= MOST_IN_A_CLASS:
        raise UpcardError(f"This class is full: it has {MOST_IN_A_CLASS} trainees.")


def join(store: Store, class_id: str, name: str, pin_hash: str) -> Trainee:
    with store.connection.writing():
        check_can_join(store, class_id, name)
        trainee = enrol(store, store.get_or_add_trainee(name), class_id)
        accounts.set_secret(store, trainee.id, pin_hash)
        return trainee
