import gc
import os

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

from runtime.guards import capped_bodies, same_origin_only

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "photocracy.settings")
pages = get_asgi_application()

from photocracy.urls import socketpatterns  # noqa: E402  (consumers import models, so Django is set up first)

application = ProtocolTypeRouter(
    {
        "http": capped_bodies(pages, settings.MAX_REQUEST_BYTES),
        "websocket": same_origin_only(AuthMiddlewareStack(URLRouter(socketpatterns))),
    }
)

# What is loaded by now lives for ever. Walking it in every full collection would stop all tables noticeably.
gc.freeze()
