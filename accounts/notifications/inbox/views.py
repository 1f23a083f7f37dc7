from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods

from accounts.notifications import services
from accounts.notifications.inbox.bell import bell_for
from accounts.notifications.inbox.reading import inbox_of, reader_id
from accounts.notifications.models import Notification, find_teammates
from accounts.players import current_player
from fiweb.http.refusals import NotFound

PAGE_SIZE = 20


@never_cache  # on a shared device, "back" must not show it to the next person
@require_http_methods(["GET", "HEAD", "POST"])
def inbox(request: HttpRequest) -> HttpResponse:
    """A POST marks all as read."""
    player = current_player(request)
    if request.method == "POST":
        if player is None:
            return redirect_to_login(request.get_full_path())
        services.mark_read(player)
        return redirect(request.get_full_path())
    rows = inbox_of(player) if player else Notification.objects.none()
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    find_teammates(page)
    context = {"player": player, "page": page, "has_unread": rows.unread().exists()}
    return render(request, "notifications/inbox.html", context)


@never_cache
@require_GET
def open_notification(request: HttpRequest, notification_id: str) -> HttpResponse:
    """A link and not a form, so that it opens in a new tab too. Only its reader knows the id."""
    player = current_player(request)
    if player is None:
        return redirect_to_login(request.get_full_path())
    row = player.notifications.filter(pk=notification_id).first()
    if row is None:
        raise NotFound("no-such-notification", _("This notification is gone, or is not yours."))
    services.mark_read(player, [row.pk])
    return HttpResponseRedirect(row.url)


@never_cache
@require_http_methods(["GET", "POST"])
def bell(request: HttpRequest) -> HttpResponse:
    """The bell of a `page`, for whoever is signed in by now. A POST says what has been `seen`."""
    user_id = reader_id(request)
    if request.method == "POST" and user_id and (player := current_player(request)):
        services.mark_read(player, request.POST.getlist("seen"))
    found = bell_for(user_id, request.GET.get("page", ""))
    # The page's own token is stale once someone has signed in from another tab.
    return JsonResponse(found.state() | {"news": found.news(), "token": get_token(request)})
