"""The `serve` command. Everything is checked before the links are printed."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from support.imports import load_sqlite_utils
from trainer.commands.db_option import db_option, open_store

if TYPE_CHECKING:
    from trainer.web.school import School


@click.command(short_help="Put the trainer on every phone in a class.")
@click.option("--class", "class_file", type=Path, metavar="FILE", help="A class file to serve.")
@db_option
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="H",
    help="The address to listen on; 0.0.0.0 lets in your network. Default: 127.0.0.1.",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8021, metavar="N", help="Default: 8021."
)
@click.option("--public-url", metavar="URL", help="The address of a reverse proxy in front of it.")
@click.option("--reset-passphrase", is_flag=True, help="Print a link to set a new passphrase.")
def serve(
    class_file: Path | None,
    db: Path | None,
    host: str,
    port: int,
    public_url: str | None,
    reset_passphrase: bool,
) -> None:
    """Serve lessons, drills, homework and exams to browsers, until Ctrl-C."""
    if not host.strip():
        raise click.BadParameter("give an address, such as 0.0.0.0", param_hint="--host")
    load_sqlite_utils()
    from trainer.session.launch import choose_class
    from trainer.session.terms import set_class
    from trainer.store.accounts import INSTRUCTOR, set_secret
    from trainer.web import app
    from trainer.web.address import Address, checked_public_url, listen
    from trainer.web.school import School

    chosen = choose_class(class_file) if class_file else None
    public = None if public_url is None else checked_public_url(public_url)
    with listen(host, port) as listener, open_store(db, write=True) as store:
        if chosen and chosen.source:
            set_class(store, chosen.standard, chosen.source)
        if reset_passphrase:
            set_secret(store, INSTRUCTOR, None)
        school = School(store, Address(host, listener.getsockname()[1], public))
        click.echo("\n".join(_directions(school)))
        try:
            app.run(school, listener)
        except KeyboardInterrupt:
            click.echo("\nThe server has stopped. Every graded answer is saved.", err=True)
            sys.exit(130)


def _directions(school: "School") -> list[str]:
    from support.text import printable
    from trainer.store.accounts import INSTRUCTOR, secret_of

    address = school.address
    lines = [printable(f"Upcard is serving {school.store.path}. Ctrl-C stops it."), ""]
    if secret_of(school.store, INSTRUCTOR):
        lines += ["Instructor, open:", f"  {address.own_url}/instructor"]
    else:
        link = f"{address.own_url}/instructor/setup?key={school.setup_key}"
        lines += ["Instructor, open this link and set a passphrase:", f"  {link}"]
    if address.this_machine_only:
        told = "Only this machine can reach it. To let in phones on your network, start it with"
        return [*lines, "", f"{told} --host 0.0.0.0"]
    lines += ["", "Trainees scan the code on your page, or open:"]
    lines += [f"  {url}" for url in address.room_urls()]
    if not address.own_url.startswith("https:"):
        lines += ["", "This is plain HTTP, so use it only on a network that you trust."]
    return lines
