"""Rows and findings come back in the same order, whether they waited in memory or on disk."""

import pytest

from audit.checks.faults import Fault
from audit.pipeline import found, row_store
from audit.reading.sheet import Cells


@pytest.mark.parametrize("most", [2, 100])
def test_rows_come_together_in_the_order_that_their_keys_first_came(most, monkeypatch):
    monkeypatch.setattr(row_store, "_MOST_IN_MEMORY", most)
    rows = [(0, "b"), (0, "a"), (0, "b"), (1, "a"), (0, "a")]
    with row_store.RowStore() as store:
        store.add((file, key, Cells.of(line, {})) for line, (file, key) in enumerate(rows))
        lines = [(file, [cells.line for cells in own]) for file, own in store.by_file_and_key()]
    assert lines == [(0, [0, 2]), (0, [1, 4]), (1, [3])]


@pytest.mark.parametrize(("share_done", "on_disk"), [(0.01, True), (0.5, False)])
def test_findings_go_to_disk_early_only_if_they_would_end_there(share_done, on_disk, monkeypatch):
    monkeypatch.setattr(found, "MOST_IN_MEMORY", 50)
    sorter = found.FoundSorter()
    for line in range(30, 0, -1):
        sorter.add(found.Found(0, line, Fault("overpaid", ""), None, None))
        sorter.look_ahead(share_done)
    assert bool(sorter._sorted_runs) == on_disk
    assert [one.line for one in sorter] == list(range(1, 31))
