from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from botocore.exceptions import ClientError
from django.core.files.base import ContentFile

from runtime import sending
from runtime.outages import StorageAway
from runtime.s3 import Bucket

SCAN = b"grain" * 200


class Store(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(self.server.status)
        self.send_header("Content-Length", len(SCAN) if self.server.status == 200 else 0)
        self.send_header("ETag", '"1"')
        self.end_headers()

    do_PUT = do_HEAD  # noqa: N815  (http.server's name)

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(SCAN[: self.server.cut_at])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def store(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Store) as server:
        server.status, server.cut_at = 200, None
        address = f"http://127.0.0.1:{server.server_port}"
        server.bucket = Bucket(
            endpoint_url=address, bucket_name="scans", region_name="us-east-1", access_key="a", secret_key="b"
        )
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(("status", "error"), [(429, StorageAway), (403, ClientError)])
def test_being_told_to_slow_down_is_an_outage(store, status, error):
    store.status = status
    with pytest.raises(error):
        store.bucket.open("scan")
    with pytest.raises(error):
        store.bucket.save("scan", ContentFile(SCAN))


def test_a_download_that_is_cut_off_is_an_outage(store, monkeypatch):
    with store.bucket.open("scan") as file:
        assert file.read() == SCAN
    store.cut_at = 100
    monkeypatch.setattr(sending, "default_storage", store.bucket)
    with pytest.raises(StorageAway):
        sending.send_download("scan", "scan.tif")
