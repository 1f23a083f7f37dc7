from django.urls import path

from leaderboards.botladder import views

urlpatterns = [
    path("bots/", views.ladder, name="bot_ladder"),
    path("bots/mine/", views.my_bots, name="my_bots"),
    path("bots/weeks/<str:monday>/", views.ladder, name="bot_week"),
]
