from django.urls import path

from leaderboards.ratings import views

urlpatterns = [path("ratings/", views.ladder, name="ladder")]
