"""What the commands say about a trainee's name."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from trainer.store import Store


class TakesName(click.Command):
    """Words left over are most often the rest of a name that was not put in quotes."""

    allow_extra_args = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        extra = super().parse_args(ctx, args)
        if extra and not ctx.resilient_parsing:
            noun = "argument" if len(extra) == 1 else "arguments"
            ctx.fail(
                f"Got unexpected extra {noun} ({' '.join(extra)})."
                ' Put a name that has a space in quotes: "Ada Lovelace"'
            )
        return extra


def likely_match(store: "Store", name: str) -> str | None:
    """For a name that is being added, a warning that the person may be here already."""
    other = next((one.name for one in store.trainees_like(name) if one.name != name), None)
    if other is None:
        return None
    return (
        f"{name} was added as a new trainee, but {other} is here too. If they are one person,"
        f" run: upcard trainees merge {_quoted(name)} {_quoted(other)}"
    )


def _quoted(name: str) -> str:
    """Double quotes suit every system's shell, unless the name holds what a shell would act on."""
    import shlex

    return shlex.quote(name) if set(name) & set('"$`\\!') else f'"{name}"'
