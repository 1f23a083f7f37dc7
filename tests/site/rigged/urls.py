"""The site, plus a view that crashes and one that stalls. Its streams ask again at once."""

from django.conf import settings
from django.http import HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from fiweb import urls
from fiweb.live import serving
from tests.servers import wait_until

serving.ACCESS_SECONDS = 0


@csrf_exempt
def crash(request, key):
    body = request.POST.dict() or request.body.decode()
    sent = [key, *request.GET.values(), *request.headers.values()]
    raise ValueError(*sent, *(body.values() if isinstance(body, dict) else body.split('"')))


def stall(request, number):
    """Holds its thread until the test removes the mark that it leaves."""
    (mark := settings.DATA_DIR / f"stalled-{number}").touch()
    wait_until(lambda: not mark.exists(), "the test")
    return HttpResponse()


urlpatterns = [path("crash/<key>/", crash), path("stall/<number>/", stall), *urls.urlpatterns]
