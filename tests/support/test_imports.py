import sys
from types import SimpleNamespace

from support.imports import polars_loads


def test_polars_without_its_compiled_part_does_not_count_as_loaded(monkeypatch):
    monkeypatch.setitem(sys.modules, "polars", SimpleNamespace(__version__="2.0.0"))
    assert polars_loads()
    monkeypatch.setitem(sys.modules, "polars", SimpleNamespace(__version__=""))
    assert not polars_loads()
