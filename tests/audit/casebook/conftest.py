import pytest

from tests.audit.casebook.floor import Book


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path / "floor.db")
