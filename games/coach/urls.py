from django.urls import path

from games.coach import views

urlpatterns = [
    path("games/<slug:game_id>/hint/", views.hint, name="hint"),
    path("games/<slug:game_id>/review/", views.review, name="review"),
]
