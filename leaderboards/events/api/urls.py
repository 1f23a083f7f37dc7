from django.urls import path

from leaderboards.events.api import views

urlpatterns = [
    path("", views.EventsView.as_view(), name="events"),
    path("<slug:event_id>/", views.EventView.as_view(), name="event"),
    path("<slug:event_id>/join/", views.JoinView.as_view(), name="join_event"),
    path("<slug:event_id>/check-in/", views.CheckInView.as_view(), name="check_in"),
    path("<slug:event_id>/withdraw/", views.WithdrawView.as_view(), name="withdraw"),
    path("<slug:event_id>/disqualify/", views.DisqualifyView.as_view(), name="disqualify"),
    path("<slug:event_id>/standings/", views.StandingsView.as_view(), name="event_standings"),
]
