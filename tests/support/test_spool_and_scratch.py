import pytest

from support.scratch import scratch_files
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
