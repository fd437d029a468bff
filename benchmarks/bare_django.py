"""A vote's peer: Django with one view, which stores one row. It has no middleware, and checks nothing.

It runs on the site's server and database: python -m benchmarks.bare_django serve --port PORT
"""

import os
import sys

import django
import uvicorn
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.db import connection, models
from django.http import HttpRequest, JsonResponse
from django.urls import path

from photocracy import environment
from runtime.sqlite.base import pooled_connections

address = os.environ.get("DATABASE_URL")
database = environment.postgresql(address) if address else environment.sqlite(environment.data_folder() / "bare.db")
settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"], DATABASES={"default": database})
django.setup()


class Row(models.Model):
    class Meta:
        app_label = "bare"

    def __str__(self) -> str:
        return str(self.pk)


def store(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"id": Row.objects.create().pk})


urlpatterns = [path("", store)]

if __name__ == "__main__":
    with connection.schema_editor() as editor:
        editor.create_model(Row)
    connection.close()
    with pooled_connections():
        uvicorn.run(ASGIHandler(), port=int(sys.argv[-1]), lifespan="off", log_level="warning")
