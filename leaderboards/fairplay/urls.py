from django.urls import path

from leaderboards.fairplay import views

urlpatterns = [
    path("fair-play/", views.flags, name="fair_play"),
    path("fair-play/<int:flag_id>/", views.judge, name="judge_flag"),
]
