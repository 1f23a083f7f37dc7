from django.urls import path
from django.views.generic import TemplateView

todo = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("practice/", todo, name="practice"),
    path("games/<slug:game_id>/", todo, name="game"),
    path("games/<slug:game_id>/replay/", todo, name="replay"),
    path("games/<slug:game_id>/compare/<slug:other_id>/", todo, name="compare"),
    path("games/", todo, name="my_games"),
    path("learn/", todo, name="tutorial"),
    path("rules/", todo, name="rules"),
]
