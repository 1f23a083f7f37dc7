from django.urls import path

from games.races import views

urlpatterns = [
    path("race/", views.new_race, name="new_race"),
    path("games/<slug:game_id>/rival/", views.rival, name="rival"),
    path("games/<slug:game_id>/rival/compare/", views.compare, name="compare_race"),
]
