"""A member who talks to a running site over HTTP, as their browser's scripts would."""

import json
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from django.urls import reverse

from tests.games.sockets import cookie_of
from tests.uploading import offered

CSRF_TOKEN = "t" * 32


class Visitor:
    def __init__(self, site, member):
        self.site, self.member = site, member
        self.cookie = f"{cookie_of(member.user)}; csrftoken={CSRF_TOKEN}"

    def ask(self, path, body=None, content_type="application/json"):
        """The status and the body, which is parsed if it is JSON."""
        headers = {"Cookie": self.cookie, "X-CSRFToken": CSRF_TOKEN, "Accept": "application/json"}
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        request = Request(self.site.url + path, data, headers | {"Content-Type": content_type})
        try:
            response = build_opener(ProxyHandler({})).open(request, timeout=120)
        except HTTPError as error:
            response = error
        with response:
            content = response.read()
        return response.status, json.loads(content) if "json" in response.headers.get_content_type() else content

    def post(self, path, **fields):
        return self.ask(path, urlencode(fields).encode(), "application/x-www-form-urlencoded")

    def begin(self, scan):
        path = reverse("curation:begin-uploads", args=[self.member.call.slug])
        status, reply = self.post(path, film="HP5", accepts_licence="on", offered=offered({"scan": scan}))
        assert status == 200, reply
        return reply["uploads"][0]

    def send(self, upload, scan):
        """Chunks, until all are in or one fails. Returns the last status and reply."""
        status = 200
        while status == 200 and upload["state"] == "receiving":
            chunk = scan[upload["received"] : upload["received"] + upload["chunkBytes"]]
            status, upload = self.ask(f"{upload['url']}?offset={upload['received']}", chunk, "application/octet-stream")
        return status, upload

    def upload(self, scan):
        status, reply = self.send(self.begin(scan), scan)
        assert (status, reply.get("state")) in {(200, "developing"), (200, "done")}, reply

    def vote(self, round, picture_id):
        path = reverse("voting:vote", args=[self.member.call.slug, round.pk])
        return self.ask(path, {"votes": {str(picture_id): 1}, "holding": []})
