from django.urls import path

from saga.urls import story
from saga.views.sharing import feed, shared

app_name = "shared"
urlpatterns = [
    *(path("" if name == "history" else route, shared(view), name=name) for route, view, name in story),
    path("feed.xml", shared(feed), name="feed"),
]
