"""A model hub on loopback, which can be told to misbehave."""

from contextlib import contextmanager
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from threading import Thread

from vision.model_files import File

CONTENTS = {"pieces": Random(0).randbytes(1000), "weights": Random(1).randbytes(3_000_000)}
FILES = tuple(File(name, len(content), sha256(content).hexdigest()) for name, content in CONTENTS.items())


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        if name not in hub.contents:
            self.send_error(404)
            return
        if not self.path.startswith("/storage/"):  # as the real one does
            self.send_response(302)
            self.send_header("Location", f"/storage/{name}")
            self.end_headers()
            return
        start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-")) if hub.resumes else 0
        hub.asked.append((name, start))
        self.send_response(206 if hub.resumes else 200)
        self.send_header("Content-Length", str(len(hub.contents[name]) - start))
        self.end_headers()
        self.wfile.write(hub.contents[name][start : hub.cut_at])

    def log_message(self, *arguments):
        pass


@contextmanager
def running_hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as hub:
        hub.url, hub.contents = f"http://127.0.0.1:{hub.server_port}", dict(CONTENTS)
        hub.asked, hub.cut_at, hub.resumes = [], None, True
        Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()
