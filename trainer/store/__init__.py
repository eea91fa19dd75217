"""The scores: one SQLite file of trainees, their sittings and every answer they gave."""

from trainer.store.records import (
    Answer,
    Attempt,
    Learnt,
    Mode,
    SchoolClass,
    Sitting,
    Trainee,
    clean_name,
)
from trainer.store.store import Store

__all__ = [
    "Answer",
    "Attempt",
    "Learnt",
    "Mode",
    "SchoolClass",
    "Sitting",
    "Store",
    "Trainee",
    "clean_name",
]
