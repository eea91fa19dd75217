"""A log gives the same records however it falls into blocks, and whatever is added meanwhile."""

import gzip
import hashlib
import random

import pytest

from audit.reading import source
from audit.reading.records import records
from audit.reading.source import Block, as_text, locate
from audit.run import run_audit
from blackjack.house import CLASSIC
from support.errors import UpcardError
from tests.audit.logs import audited, said

HEADER = "player_cards,dealer_cards,bet,net,note\n"
ROW = "K 9,K 8,25,25,\n"
NOTES = ["", "ok", '6" tall', 'he is 6"', 'a "b" c', '""', '"a, b"', '"a,"', '"say ""hi"""', '"one\ntwo"', '"one\n\n""two""\n"', '"\none"', ' "one,\ntwo"']  # fmt: skip


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("seed", range(8))
def test_no_block_ends_inside_a_cell(tmp_path, monkeypatch, seed, separator):
    dice = random.Random(seed)
    rows = [f"{dice.choice(NOTES)},K 9,K 8,25,{dice.choice(NOTES)}\n" for _ in range(300)]
    text = "".join(rows).replace(",", separator)
    (path := tmp_path / "log.csv").write_text(text)
    monkeypatch.setattr(source, "BLOCK_CHARS", dice.randrange(20, 400))
    blocks = list(locate(str(path), tmp_path.joinpath).blocks())
    in_parts = [record for block in blocks for record in records(block, separator, 5)]
    assert len(blocks) > 10 and len(in_parts) == len(rows)
    assert in_parts == list(records(Block(1, text), separator, 5))


@pytest.mark.parametrize(
    "note", ["called pit\nseats 1, 2, 3, 4, 5 saw it", "called pit\nseats 1,2,3,4,5 saw it", "a, b, c, d, e\n1, 2, 3, 4, 5"]
)  # fmt: skip
def test_a_note_may_have_as_many_commas_as_a_row(note):
    audit = audited(f'{HEADER}K 9,K 8,25,25,"{note}"\n{ROW}')
    assert (audit.rows, audit.checked, audit.findings) == (2, 2, ())


@pytest.mark.parametrize("separator", [",", ", "])
def test_two_stray_quotes_swallow_no_row(separator):
    log = HEADER + 'K 9,K 8,25,25,"tall\nK 7,K 8,25,25,\nK 9,K 8,25,25,he is 6"\n'
    assert said(audited(log.replace(",", separator))) == ["3 overpaid loser-paid -25"]


def append(path, data):
    with path.open("ab") as file:
        file.write(data)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda path: path.write_text(HEADER + ROW), "was cut short"),
        (lambda path: path.write_text(HEADER + ROW.replace("9", "Q") * 90_000), "was rewritten"),
        (lambda path: path.unlink(), "was deleted or moved"),
    ],
)
def test_a_log_that_loses_rows_while_it_is_read_is_refused(tmp_path, change, message):
    (path := tmp_path / "log.csv").write_text(HEADER + ROW * 80_000)
    changes = [change]
    with pytest.raises(UpcardError, match=f"log.csv: the file {message} while it was being read"):
        run_audit([str(path)], CLASSIC, progress=lambda share: changes and changes.pop()(path))


def test_a_log_that_grows_is_audited_as_it_stood(tmp_path):
    (path := tmp_path / "log.csv").write_text(HEADER + ROW * 50)
    audit = run_audit([str(path)], CLASSIC, progress=lambda share: append(path, ROW.encode()))
    assert (audit.rows, audit.checked) == (50, 50)
    assert any("grew while it was being read" in notice for notice in audit.notices)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
def test_a_half_written_line_is_left_out(tmp_path, encoding):
    whole = (HEADER + ROW + ROW).encode(encoding)
    (path := tmp_path / "log.csv").write_bytes(whole[:-6])
    log = locate(str(path), tmp_path.joinpath)
    append(path, whole[-6:])
    assert list(as_text(log, None).blocks()) == [Block(1, HEADER + ROW)]


@pytest.mark.parametrize("content", [(HEADER + ROW).encode()[:-1], gzip.compress(HEADER.encode())], ids=["text", "gzip"])  # fmt: skip
def test_the_digest_is_of_the_bytes_that_were_audited(tmp_path, content):
    (path := tmp_path / "log.csv").write_bytes(content)
    log = locate(str(path), tmp_path.joinpath)
    first = list(log.blocks())
    append(path, content)
    assert list(log.blocks()) == first
    assert log.sha256() == hashlib.sha256(content).hexdigest()
