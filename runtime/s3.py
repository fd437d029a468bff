"""Files in an S3 bucket. It needs the package's `s3` extra."""

from http import HTTPStatus
from typing import Any

from botocore.config import Config
from botocore.exceptions import ConnectionError as BotoConnectionError
from botocore.exceptions import HTTPClientError
from s3transfer.exceptions import RetriesExceededError
from storages.backends.s3 import S3Storage

from runtime.outages import StorageAway

TRY_LATER = {HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS}


class Bucket(S3Storage):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        patience = Config(
            connect_timeout=5,
            read_timeout=30,
            retries={"mode": "standard", "total_max_attempts": 2},  # jobs and pages retry for themselves
            s3={"addressing_style": "path"},
            request_checksum_calculation="when_required",  # stores other than Amazon's may not know the newer ones
        )
        super().__init__(client_config=patience, max_memory_size=8 * 2**20, **options)

    @property
    def connection(self) -> Any:
        # boto3 takes a tenth of a second to connect, and under ASGI each request has a new thread. So all threads share
        # one resource: we only ever ask it for new objects, and the client beneath it is thread-safe.
        if "shared" not in vars(self):
            self.shared = super().connection
            for event in ("after-call", "after-call-error"):
                self.shared.meta.client.meta.events.register(event, _report_outage)
        return self.shared

    def _open(self, name: str, mode: str = "rb") -> Any:
        stored = super()._open(name, mode)
        try:
            stored.open()  # which downloads it, as the first read would
        except RetriesExceededError as error:
            raise StorageAway("S3 cuts its answers off") from error
        return stored


def _report_outage(exception: Exception | None = None, http_response: Any = None, **details: Any) -> None:
    if isinstance(exception, BotoConnectionError | HTTPClientError):
        raise StorageAway("S3 does not answer") from exception
    if http_response is not None and (http_response.status_code >= 500 or http_response.status_code in TRY_LATER):
        raise StorageAway(f"S3 answers with status {http_response.status_code}")
