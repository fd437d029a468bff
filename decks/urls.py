from django.urls import path

from decks import views

app_name = "decks"
urlpatterns = [
    path("decks/", views.decks, name="decks"),
    path("decks/<slug:slug>/", views.deck, name="deck"),
    path("decks/<slug:slug>/edit/", views.edit, name="edit"),
    path("cards/<uuid:card_id>/<slug:size>.webp", views.rendition, name="rendition"),
]
