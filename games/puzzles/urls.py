from django.urls import path

from games.puzzles import views

urlpatterns = [
    path("", views.index, name="puzzles"),
    path("today/", views.today, name="daily_puzzle"),
    path("next/", views.next_puzzle, name="next_puzzle"),
    path("mistakes/", views.own_mistakes, name="mistakes"),
    path("lessons/<slug:role>/", views.lesson, name="role_lesson"),
    path("<slug:puzzle_id>/", views.puzzle, name="puzzle"),
]
