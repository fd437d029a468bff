from hashlib import sha256
from pathlib import Path
from wsgiref.headers import Headers


def fingerprint(*folders: Path) -> str:
    """Changes with any file's name or content, and is the same on every machine that has the same files."""
    digest = sha256()
    for folder in folders:
        files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
        for name in sorted(files):
            digest.update(name.encode() + sha256(files[name].read_bytes()).digest())
    return digest.hexdigest()[:12]


def widen_worker_scope(headers: Headers, _path: str, url: str) -> None:
    """A service worker may otherwise serve only pages in its own folder."""
    if url.endswith("/js/voting/worker.js"):
        headers["Service-Worker-Allowed"] = "/calls/"
