from django.urls import path

from leaderboards.api import views

urlpatterns = [
    path("", views.ChallengesView.as_view(), name="challenges"),
    path("today/", views.TodayView.as_view(), name="today"),
    path("<slug:challenge_id>/", views.ChallengeView.as_view(), name="challenge"),
    path("<slug:challenge_id>/attempt/", views.AttemptView.as_view(), name="attempt"),
    path("<slug:challenge_id>/leaderboard/", views.LeaderboardView.as_view(), name="leaderboard"),
    path("<slug:challenge_id>/teams/", views.TeamsView.as_view(), name="teams"),
]
