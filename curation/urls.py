from django.urls import path

from curation.views import files

app_name = "curation"
urlpatterns = [
    path("pictures/<uuid:picture_id>/<int:revision>/<slug:size>.webp", files.rendition, name="rendition"),
    path("scans/<uuid:scan_id>/", files.original, name="original"),
]
