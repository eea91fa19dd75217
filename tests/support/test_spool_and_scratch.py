import pytest

from support.scratch import lent_folder, scratch_files
from support.spool import Spool


@pytest.mark.parametrize("kept", [0, 2])
def test_a_spool_gives_back_what_it_was_given_from_memory_and_from_disk(kept):
    spool, items = Spool(kept), [bytes([number]) * 400_000 for number in range(8)]
    for number, item in enumerate(items):
        assert spool.append(item) == number
        assert spool[number // 2] == items[number // 2]
    assert list(spool) == items


def test_the_folder_for_scratch_files_is_made_when_one_is_wanted(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with scratch_files() as scratch:
        assert not any(tmp_path.iterdir())
        scratch("one").write_text("hands")
        assert scratch("two").parent == scratch("one").parent == next(tmp_path.iterdir())
    assert not any(tmp_path.iterdir())


def test_a_failure_closes_the_files_in_a_lent_folder_and_no_others(tmp_path):
    with (tmp_path / "ours").open("w") as ours:
        with pytest.raises(OSError, match="full"), lent_folder() as folder:
            theirs = (folder / "theirs").open("w")
            raise OSError("full")
        assert theirs.closed and not ours.closed and not folder.exists()
