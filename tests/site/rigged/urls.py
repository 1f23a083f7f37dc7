"""The site, plus a view that crashes with all that it was sent. Its streams ask again at once."""

from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from fiweb import urls
from fiweb.live import serving

serving.ACCESS_SECONDS = 0


@csrf_exempt
def crash(request, key):
    body = request.POST.dict() or request.body.decode()
    sent = [key, *request.GET.values(), *request.headers.values()]
    raise ValueError(*sent, *(body.values() if isinstance(body, dict) else body.split('"')))


urlpatterns = [path("crash/<key>/", crash), *urls.urlpatterns]
