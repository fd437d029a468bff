from django.urls import include, path

from curation import frame_urls
from curation.views import (
    all_pictures,
    combining,
    editor,
    files,
    galleries,
    index_card,
    index_table,
    own_search,
    people,
    pictures,
    sheets,
    uploads,
)

in_a_call = [
    path("join/", people.join, name="join"),
    path("people/", people.members, name="people"),
    path("people/<int:member_id>/role/", people.appoint, name="appoint"),
    path("people/<int:member_id>/lift-ban/", people.lift_ban, name="lift-ban"),
    path("invitation/renew/", people.renew_invitation, name="renew-invitation"),
    path("invitation/revoke/", people.revoke_invitation, name="revoke-invitation"),
    path("log/", people.log, name="log"),
    path("uploads/", uploads.begin, name="begin-uploads"),
    path("my-pictures/", galleries.my_pictures, name="my-pictures"),
    path("my-pictures/keepers/", sheets.choose, name="choose-keepers"),
    path("my-pictures/rolls/<int:roll_id>/", sheets.lay_out, name="lay-out-roll"),
    path("my-pictures/rolls/<int:roll_id>/answer/", sheets.answer, name="answer-for-roll"),
    path("my-pictures/rolls/<int:roll_id>/kind/", sheets.set_kind, name="roll-kind"),
    path("my-pictures/search/", own_search.search_own, name="search-own"),
    path("my-pictures/film-index/", index_table.own, name="my-film-index"),
    path("my-pictures/choose/", combining.choose, name="choose-to-combine"),
    path("my-pictures/combine/", combining.combine, name="combine"),
    path("pictures/", all_pictures.all_pictures, name="pictures"),
    path("pictures/keep-one/", all_pictures.keep_one, name="keep-one"),
    path("pictures/film-index/", index_table.everybody, name="film-index"),
    path("index-card/", index_card.index_card, name="index-card"),
    path("index-card/add/", index_card.add_film, name="add-film"),
    path("index-card/merge/", index_card.merge_films, name="merge-films"),
    path("index-card/preview/", index_card.preview_prices, name="preview-prices"),
    path("index-card/import/", index_card.import_prices, name="import-prices"),
    path("index-card/prices.csv", index_card.export_prices, name="export-prices"),
]
of_a_picture = [
    path("", pictures.picture, name="picture"),
    path("withdraw/", pictures.withdraw, name="withdraw"),
    path("restore/", pictures.restore, name="restore"),
    path("disqualify/", pictures.disqualify, name="disqualify"),
    path("readmit/", pictures.readmit, name="readmit"),
    path("better-scan/", uploads.begin_better_scan, name="begin-better-scan"),
    path("print/", uploads.begin_print, name="begin-print"),
    path("kind/", editor.set_kind, name="set-kind"),
    path("undo/", editor.undo, name="undo-edit"),
    path("develop/preview/", editor.preview, name="preview"),
    *frame_urls.editing,
    path("combine/", combining.recombine, name="recombine"),
    path("<uuid:image_id>/<size:size>.webp", files.rendition, name="rendition"),
]

app_name = "curation"
urlpatterns = [
    path("calls/<slug:slug>/", include(in_a_call)),
    path("pictures/<uuid:picture_id>/", include(of_a_picture)),
    path("invitations/<slug:token>/", people.invitation, name="invitation"),
    path("rolls/", sheets.rolls, name="rolls"),
    path("rolls/delete/", sheets.delete_frames, name="delete-frames"),
    path("rolls/frames/<int:frame_id>/<uuid:image_id>/<size:size>.webp", sheets.rendition, name="frame-rendition"),
    path("scans/<uuid:scan_id>/", files.original, name="original"),
    path("uploads/<uuid:upload_id>/", uploads.receive, name="upload"),
    path("uploads/<uuid:upload_id>/dismiss/", uploads.dismiss, name="dismiss-upload"),
]
