"""Uploads through the same requests that the page sends."""

import json

from django.urls import reverse

from images.models import Upload
from runtime import jobs

JSON = {"Accept": "application/json"}


def offered(files):
    return json.dumps([{"name": name, "size": len(data), "fingerprint": "1"} for name, data in files.items()])


def begin(client, call, files, **fields):
    """Every frame goes into the call, unless `submit_all` is blank."""
    form = {"film": "Ilford HP5 Plus", "accepts_licence": "on", "submit_all": "on", "offered": offered(files), **fields}
    return client.post(reverse("curation:begin-uploads", args=[call.slug]), form, headers=JSON)


def send_chunk(client, status, data, offset=None):
    offset = status["received"] if offset is None else offset
    chunk = data[offset : offset + Upload.CHUNK_BYTES]
    url = f"{status['url']}?offset={offset}"
    return client.post(url, chunk, content_type="application/octet-stream", headers=JSON).json()


def send_all(client, begun, files):
    for status, data in zip(begun.json()["uploads"], files.values(), strict=True):
        while status["state"] == "receiving":
            status = send_chunk(client, status, data)


def upload(client, call, files, **fields):
    send_all(client, begin(client, call, files, **fields), files)
    jobs.run_all()
