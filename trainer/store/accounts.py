"""What the class server knows of who may come in. Only hashes of secrets are stored."""

from datetime import datetime

from trainer.store.records import now, time_text
from trainer.store.store import Store

INSTRUCTOR = ""  # as an account; a trainee's account is their id
_MOST_DEVICES = 10


def secret_of(store: Store, account: str) -> str | None:
    """The hash of the instructor's passphrase, or of a trainee's PIN."""
    with store.connection.reading() as db:
        if account == INSTRUCTOR:
            rows = db.execute("SELECT passphrase FROM instructor").fetchall()
        else:
            rows = db.execute("SELECT pin FROM pins WHERE trainee_id = ?", [account]).fetchall()
    return str(rows[0][0]) if rows else None


def set_secret(store: Store, account: str, hashed: str | None) -> None:
    """It signs the account out everywhere. With None, nobody can sign in to it."""
    with store.connection.writing() as db:
        db.execute("DELETE FROM sign_ins WHERE trainee_id IS ?", [account or None])
        if account == INSTRUCTOR:
            db.execute("DELETE FROM instructor")
            if hashed:
                db.execute("INSERT INTO instructor VALUES (1, ?)", [hashed])
        else:
            db.execute("DELETE FROM pins WHERE trainee_id = ?", [account])
            if hashed:
                db.execute("INSERT INTO pins VALUES (?, ?)", [account, hashed])


def add_sign_in(store: Store, account: str, token_hash: str, expires: datetime) -> None:
    """An account keeps only its latest few."""
    with store.connection.writing() as db:
        db.execute(
            "INSERT INTO sign_ins VALUES (?, ?, ?)",
            [token_hash, account or None, time_text(expires)],
        )
        db.execute(
            "DELETE FROM sign_ins WHERE expires_at < ? OR token IN (SELECT token FROM sign_ins"
            " WHERE trainee_id IS ? ORDER BY expires_at DESC LIMIT -1 OFFSET ?)",
            [time_text(now()), account or None, _MOST_DEVICES],
        )


def signed_in(store: Store, token_hash: str) -> str | None:
    """The account, if the sign-in still holds."""
    with store.connection.reading() as db:
        rows = db.execute(
            "SELECT coalesce(trainee_id, ?) FROM sign_ins WHERE token = ? AND expires_at > ?",
            [INSTRUCTOR, token_hash, time_text(now())],
        ).fetchall()
    return str(rows[0][0]) if rows else None


def remove_sign_in(store: Store, token_hash: str) -> None:
    with store.connection.writing() as db:
        db.execute("DELETE FROM sign_ins WHERE token = ?", [token_hash])


def class_codes(store: Store) -> dict[str, str]:
    """Each class's join code, by the class's id."""
    with store.connection.reading() as db:
        return dict(db.execute("SELECT class_id, code FROM class_codes").fetchall())


def set_class_code(store: Store, class_id: str, code: str) -> None:
    with store.connection.writing() as db:
        db.execute(
            "INSERT INTO class_codes VALUES (?, ?)"
            " ON CONFLICT (class_id) DO UPDATE SET code = excluded.code",
            [class_id, code],
        )
