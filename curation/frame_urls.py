"""A frame's routes. Their views are here and not in `images`, because an edit reaches the frame's pictures."""

from django.urls import include, path

from curation.views import editor

# The same for a picture.
editing = [
    path("develop/", editor.editor, name="editor"),
    path("develop/light/", editor.light, name="light"),
    path("develop/sample/", editor.sample, name="sample"),
    path("develop/propose/", editor.propose, name="propose"),
    path("develop/save/", editor.save, name="save-recipe"),
    path("develop/undo-look/", editor.undo_look, name="undo-look"),
    path("positive/", editor.positive, name="positive"),
]

app_name = "images"
urlpatterns = [path("frames/<int:frame_id>/", include(editing))]
