from uuid import UUID

from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect

from curation import access
from members.access import SignedInRequest
from runtime.sending import send_download, send_rendition


def rendition(request: SignedInRequest, picture_id: UUID, revision: int, size: str) -> HttpResponse:
    _member, picture = access.picture(request.user, picture_id)
    if revision != picture.developed_revision:  # the page is older than the photographer's last edit
        return redirect(picture.url(size))
    return send_rendition(picture.file(size))


def original(request: SignedInRequest, scan_id: UUID) -> StreamingHttpResponse:
    scan = access.original(request.user, scan_id)
    return send_download(scan.original, scan.file_name)
