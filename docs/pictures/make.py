"""Makes every picture in this folder again: `python -m docs.pictures.make`.

It needs rsvg-convert and chromium, and the font JetBrains Mono.
"""

import asyncio
import contextlib
import shutil
import tempfile
from pathlib import Path

from docs.pictures import phones
from docs.pictures.camera import photograph
from tests.trainer.scores.made_up import fill_class
from tests.trainer.tui.trainee import at_the_table
from trainer.store import Store
from upcard import Casebook

HERE = Path(__file__).parent
NAME = "Sample trainee"


async def table(db):
    plan = {"drill": "table", "level": 2, "seats": 7, "seed": 1907}
    async with at_the_table(NAME, "h17", (140, 40), db, **plan) as trainee:
        while not (
            "What do you pay" in trainee.question.prompt and trainee.question.scene.turn < 5
        ):
            await trainee.answer(after=0.9)
        await trainee.type(trainee.question.right_answer, enter=False)
        photograph(trainee.app, HERE / "table.png")


async def miss(db):
    async with at_the_table(NAME, "classic", (80, 27), db, drill="payouts", level=2) as trainee:
        while trainee.question.skill != "natural-odd-bet":
            await trainee.answer()
        await trainee.type(trainee.question.scene.seats[0].hands[0].bet.short)
        photograph(trainee.app, HERE / "miss.png")


async def lesson(db):
    async with at_the_table(NAME, "h17", (100, 28), db, mode="learn", unit="soft-hands") as trainee:
        photograph(trainee.app, HERE / "lesson.png")


async def home_and_scores(db):
    with Store.open(db) as store:
        fill_class(store, [NAME])
    async with at_the_table(NAME, "classic", (80, 24), db) as trainee:
        photograph(trainee.app, HERE / "home.png")
        await trainee.resize(140, 36)
        await trainee.press("s")
        photograph(trainee.app, HERE / "scores.png")


async def audit(db):
    shutil.copytree(HERE.parents[1] / "data", db.with_name("data"))
    with contextlib.chdir(db.parent):
        Casebook("floor.db").audit("data/errors.csv")
        async with at_the_table(NAME, "classic", (120, 32), db) as analyst:
            await analyst.press("a")
            await analyst.type("floor.db")
            await analyst.until(lambda: analyst.at == "AuditPage")
            await analyst.press("f")
            await analyst.type("kqmgnfwxn2")
            await analyst.press("enter")
            photograph(analyst.app, HERE / "audit.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for take in (table, miss, lesson, home_and_scores, audit):
            asyncio.run(take(Path(folder, f"{take.__name__}.db")))
    phones.main()
