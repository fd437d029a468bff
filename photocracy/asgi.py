import gc
import os
import re
import sys

import django
from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings

from runtime.asgi_guards import capped_bodies, same_origin_only
from runtime.handler import SynchronousHandler
from runtime.upload_throttle import UploadThrottle

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "photocracy.settings")
django.setup(set_prefix=False)
pages = SynchronousHandler()

from images.models import Upload  # noqa: E402  (models need Django to be set up first)
from photocracy.urls import socketpatterns  # noqa: E402

UPLOADS = re.compile("/uploads/|^/imports/files/")

application = ProtocolTypeRouter(
    {
        "http": capped_bodies(UploadThrottle(pages, UPLOADS, Upload.CHUNK_BYTES), settings.MAX_REQUEST_BYTES),
        "websocket": same_origin_only(AuthMiddlewareStack(URLRouter(socketpatterns))),
    }
)

# What is loaded by now lives for ever. Walking it in every full collection would stop all tables noticeably.
gc.freeze()
# With 700 sockets open, a full collection still takes 0.15 s. By default one would come every few seconds.
gc.set_threshold(5000, 5, 50)
# A move gives up the interpreter at every query. Beside a busy thread, it would wait 5 ms each time to get it back.
sys.setswitchinterval(0.0001)
