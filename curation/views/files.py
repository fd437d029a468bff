from uuid import UUID

from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect

from curation import access
from images import renditions
from members.access import SignedInRequest
from runtime.sending import send_download


def rendition(request: SignedInRequest, picture_id: UUID, image_id: UUID, size: str) -> HttpResponse:
    _member, picture = access.picture(request.user, picture_id)
    if image_id != picture.image_id:  # the page is older than the photographer's last edit
        return redirect(picture.url(size))
    return renditions.send(picture.image, size)


def original(request: SignedInRequest, scan_id: UUID) -> StreamingHttpResponse:
    scan = access.original(request.user, scan_id)
    return send_download(scan.original, scan.file_name)
