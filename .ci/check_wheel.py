"""Builds the wheel from the sdist, installs it afresh, and uses it from another folder."""

import os
import re
import subprocess
import sys
import sysconfig
import time
import venv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parents[1]


def install(folder: Path) -> Path:
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True, stdout=subprocess.DEVNULL)
    venv.create(folder / "venv")
    [wheel] = folder.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "--python", folder / "venv"]
    subprocess.run([*pip, "install", "-q", "--no-compile", "-c", ROOT / "constraints.txt", wheel], check=True)
    return Path(sysconfig.get_path("scripts", "venv", {"base": folder / "venv"}), "photocracy")


@contextmanager
def first_link(command: Path, subcommand: str, folder: Path) -> Iterator[str]:
    environment = {"PATH": os.environ["PATH"], "PHOTOCRACY_DATA": str(folder / "data")}
    arguments = [command, subcommand, "--port", "0"]
    with subprocess.Popen(arguments, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


def browser() -> Callable[[str], bytes]:
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def fetch(url: str) -> bytes:
        for _ in range(300):
            try:
                return opener.open(url, timeout=60).read()
            except OSError as error:
                if not isinstance(getattr(error, "reason", None), ConnectionRefusedError):
                    raise SystemExit(f"{url}: {error}") from None
                time.sleep(0.1)
        raise SystemExit(f"{url} never answered")

    return fetch


def follow_links(url: str, expected: str) -> int:
    """Fetch a page, and every script, style, picture and page of the site that it names."""
    fetch = browser()
    page = fetch(url).decode()
    if expected not in page:
        raise SystemExit(f"{url} does not say {expected!r}")
    return len([fetch(urljoin(url, path)) for path in set(re.findall(r'(?:href|src)="(/[^"]*)"', page))])


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        command = install(folder)
        for subcommand, expected in [("serve", "Create the owner"), ("demo", "Dreams on film")]:
            with first_link(command, subcommand, folder) as link:
                print(f"The installed wheel's `{subcommand}` answered {follow_links(link, expected)} links.")


if __name__ == "__main__":
    main()
