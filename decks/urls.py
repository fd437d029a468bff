"""`photocracy.urls` adds the deck's own page to these, as "deck" and "edition"."""

from django.urls import URLPattern, URLResolver, include, path

from decks.views import decks, designs, drafts, exports, imports, people, takedowns

of_a_deck = [
    path("edit/", decks.edit, name="edit"),
    path("cover/<int:number>/", decks.choose_cover, name="choose-cover"),
    path("people/", people.everybody, name="people"),
    path("people/<int:user_id>/remove/", people.remove, name="remove-person"),
    path("invitation/renew/", people.renew_invitation, name="renew-invitation"),
    path("invitation/revoke/", people.revoke_invitation, name="revoke-invitation"),
    path("organisers/", people.appoint, name="appoint"),
    path("organisers/<int:user_id>/dismiss/", people.dismiss, name="dismiss"),
    path("correct/", drafts.correct, name="correct"),
    path("draft/", drafts.draft, name="draft"),
    path("draft/films/", drafts.films, name="draft-films"),
    path("draft/prices/", drafts.prices, name="draft-prices"),
    path("draft/design/", designs.design, name="draft-design"),
    path("draft/add/", imports.add_to_draft, name="add-to-draft"),
    path("draft/do-without/", drafts.do_without_failed, name="do-without-failed"),
    path("draft/publish/", drafts.publish, name="publish"),
    path("draft/discard/", drafts.discard, name="discard"),
    path("editions/<int:number>/takedown/", takedowns.choose, name="takedown"),
    path("editions/<int:number>/takedown/<int:card_number>/", takedowns.take_down, name="take-down"),
    path("editions/<int:number>/downloads/", exports.downloads, name="downloads"),
    path("editions/<int:number>/downloads/<slug:format>/", exports.order, name="order-export"),
]
of_a_card = [
    path("", drafts.card, name="card"),
    path("crop/", designs.crop, name="crop"),
    path("remove/", drafts.remove_card, name="remove-card"),
    path("put-back/", drafts.put_back, name="put-back"),
    path("<size:size>.webp", decks.rendition, name="rendition"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("decks/", decks.decks, name="decks"),
    path("decks/import/", imports.new_deck, name="import"),
    path("decks/<slug:slug>/", include(of_a_deck)),
    path("invitations/decks/<slug:token>/", people.invitation, name="invitation"),
    path("cards/<uuid:card_id>/", include(of_a_card)),
    path("exports/<uuid:export_id>/", exports.download, name="download"),
    path("exports/<uuid:export_id>/share/", exports.share, name="share-export"),
    path("exports/<uuid:export_id>/unshare/", exports.unshare, name="unshare-export"),
    path("exports/<uuid:export_id>/delete/", exports.delete, name="delete-export"),
    path("imports/<uuid:import_id>/", imports.progress, name="import-progress"),
    path("imports/<uuid:import_id>/dismiss/", imports.dismiss, name="dismiss-import"),
    path("imports/files/<uuid:file_id>/", imports.receive, name="import-file"),
]
