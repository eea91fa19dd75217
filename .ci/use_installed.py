"""Use an installed Upcard from an empty folder: audit, report, drill, serve and score.

python use_installed.py PATH_OF_THE_COMMAND
"""

import json
import os
import re
import select
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

UPCARD = sys.argv[1]
os.environ |= {"UPCARD_DB": "scores.db", "TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}


def upcard(arguments: str, status: int = 0) -> str:
    done = subprocess.run([UPCARD, *arguments.split()], capture_output=True, text=True)
    if done.returncode != status:
        raise SystemExit(f"upcard {arguments} exited {done.returncode}\n{done.stderr}")
    return done.stdout


def attempts() -> list[object]:
    return json.loads(upcard("scores --attempts --format json"))["attempts"]


def drill() -> None:
    """Press a key in a real terminal until an answer is stored."""
    ours, theirs = os.openpty()
    command = [UPCARD, "train", "--trainee", "Sample", "--drill", "dealer", "--house", "h17"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as trainer:
        shown, deadline = b"", time.monotonic() + 60
        try:
            while not (b"Sample" in shown and attempts()):
                if trainer.poll() is not None or time.monotonic() > deadline:
                    raise SystemExit(f"no answer was stored\n{shown.decode(errors='replace')}")
                while select.select([ours], [], [], 0.3)[0] and time.monotonic() < deadline:
                    shown += os.read(ours, 1 << 16)
                    if b"Sample" in shown:
                        break
                os.write(ours, b"s")
        finally:
            trainer.kill()


def serve() -> None:
    """Make a class, join it, and fetch the table with everything that its page links to."""
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def fetch(url: str, page: str = "", **fields: str) -> str:
        form = urlencode({"csrf": find('csrf" value="(.*?)"', page), **fields}) if page else None
        with browser.open(urljoin(link, url), form and form.encode(), timeout=60) as reply:
            return reply.read().decode(errors="replace")

    def find(pattern: str, text: str) -> str:
        found = re.search(pattern, text)
        if not found:
            raise SystemExit(f"the server did not give {pattern}\n{text}")
        return found[1]

    command = [UPCARD, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = find(r"(http://\S+)", next((one for one in server.stdout if "http" in one), ""))
            secret = dict.fromkeys(("passphrase", "again"), "sample passphrase")
            page = fetch("/instructor/setup", fetch(link), key=find("key=(.*)", link), **secret)
            invite = fetch("/instructor/classes", page, name="Sample class", house="h17")
            fetch(find('join-link" href="(.*?)"', invite), page, name="On a phone", pin="2468")
            table = fetch("/start", page, mode="learn")
            linked = re.findall('"(/static/.*?)"', table)
            assert linked and all(map(fetch, linked)) and fetch("/healthz") == "ok"
            assert "On a phone" in fetch("/instructor") and "On a phone" in fetch("/certificate")
        finally:
            server.terminate()


Path("house.toml").write_text(upcard("houses six-five"))
Path("clean.csv").write_text(upcard("simulate --rounds 50 --seed 1 --house house.toml"))
Path("errors.csv").write_text(upcard("simulate --rounds 50 --seed 1 --error-rate 0.1"))
upcard("audit clean.csv --house six-five")
upcard("audit errors.csv --report audit.html --report audit.xlsx", status=1)
upcard("template blank.xlsx")
drill()
serve()
upcard("scores --report class.html")
assert "Sample" in Path("class.html").read_text() and "errors.csv" in Path("audit.html").read_text()
print(f"{UPCARD} audits, reports, drills, serves and scores.")
