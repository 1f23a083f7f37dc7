from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.players import member
from leaderboards.events.access import directed_event
from leaderboards.fairplay import review
from leaderboards.models import Attempt

FLAGS_A_PAGE = 20


@require_safe
@never_cache
@login_required
def flags(request: HttpRequest) -> HttpResponse:
    user, event = member(request), None
    if event_id := request.GET.get("event", "").strip():
        event = directed_event(user, event_id)
    found = review.flags_in(event) if event else review.flags_for(user)
    judged = request.GET.get("show") == "judged"
    others = Attempt.objects.select_related("user", "challenge").order_by("-challenge__closes_at")
    listed = (
        (found.exclude(review.OPEN) if judged else found.filter(review.OPEN))
        .select_related("attempt__user", "attempt__challenge__board__round__event", "dismissed_by")
        .prefetch_related(Prefetch("others", others))
        .order_by(*review.LATEST_FIRST)
    )
    page = Paginator(listed, FLAGS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "fairplay/flags.html", {"event": event, "judged": judged, "page": page})


@require_POST
@login_required(redirect_field_name=None)
def judge(request: HttpRequest, flag_id: int) -> HttpResponse:
    review.set_dismissed(member(request), flag_id, "reopen" not in request.POST)
    return redirect(reverse("fair_play", query=request.GET))
