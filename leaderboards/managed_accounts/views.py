"""An organiser's pages: making accounts, their slips, one account, and everyone's progress."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import mail
from accounts.mail.addresses import address_of
from accounts.models import User
from accounts.players import member, viewer
from fiweb import spreadsheets
from fiweb.http.public_address import is_local, public_address
from fiweb.http.refusals import BadInput, Conflict, Refusal
from fiweb.qr_codes import qr_code
from games.views.requests import show_or_submit
from leaderboards.clubs import access, leagues
from leaderboards.managed_accounts import progress, services, slips
from leaderboards.managed_accounts.name_lists import NameList
from leaderboards.managed_accounts.preview import Preview
from leaderboards.models import Club
from leaderboards.views.clubs import A_PAGE, club_context


@show_or_submit
@never_cache
def new_accounts(request: HttpRequest, club_id: str) -> HttpResponse:
    access.organised_club(viewer(request), club_id)
    club, form = services.club_to_fill(member(request), club_id), request.POST
    context = club_context(request, club)
    context |= {
        "text": form.get("text", "").replace("\0", ""),
        "as_children": "children" in form or "previewed" not in form,
        "room": leagues.MAX_MEMBERS - context["view"].size,
        "is_local": is_local(public_address(request)),
        "encodings": spreadsheets.AMBIGUOUS_ENCODINGS,
        "waiting_slips": slips.waiting(request, club),
    }
    try:
        if request.method == "POST":
            preview = context["preview"] = Preview(club, _read_list(request, context), form)
            leagues.check_room(club, len(preview.names))
            if "confirm" in form:
                return _make(request, club, preview)
    except Refusal as refusal:
        context["refusal"] = refusal  # shown with the preview, which a redirect would lose
    status = 400 if "refusal" in context else 200
    return render(request, "clubs/new_accounts.html", context, status=status)


@show_or_submit
@never_cache
def show_slips(request: HttpRequest, club_id: str, batch: str) -> HttpResponse:
    club = access.organised_club(viewer(request), club_id)
    if request.method == "POST":
        slips.discard(request, club, batch)
        return redirect("club_progress", club.pk)
    site = public_address(request)
    sign_in = site + reverse("account_login")
    context = {
        **club_context(request, club),
        "slips": [
            (slip, qr_code(f"{sign_in}?{urlencode({'name': slip.account.username})}"))
            for slip in slips.kept(request, club, batch)
        ],
        "address": site.removeprefix("https://"),
        "is_local": is_local(site),
        "minutes": slips.MINUTES_KEPT,
    }
    return render(request, "clubs/slips.html", context)


@require_POST
@login_required
def new_slips(request: HttpRequest, club_id: str) -> HttpResponse:
    """For the account that is named, or for all that have never signed in."""
    user = member(request)
    club = access.organised_club(user, club_id)
    if "unused" not in request.POST:
        accounts = [services.account_named(user, club_id, request.POST.get("name", ""))]
    elif not (accounts := list(services.unused_accounts(club))):
        raise Conflict("all-signed-in", _("Everyone has signed in, so no password was changed."))
    return _to_slips(request, club, services.reset_passwords(user, club_id, accounts))


@show_or_submit
def account(request: HttpRequest, club_id: str, name: str) -> HttpResponse:
    club = access.organised_club(viewer(request), club_id)
    found = services.account_named(member(request), club_id, name)
    typed, error = request.POST.get("username", found.username).replace("\0", ""), ""
    if "username" in request.POST:
        try:
            renamed = services.rename(member(request), club_id, found, typed)
        except BadInput as refusal:
            error = refusal.detail
        else:
            done = _("They sign in as %(name)s, with the same password.")
            messages.success(request, done % {"name": renamed.username})
            return redirect("club_account", club.pk, renamed.username)
    elif request.method == "POST":
        services.release(member(request), club_id, found, request.POST.get("email", ""))
        done = _("%(name)s has been released, and will be asked to choose a new password.")
        messages.success(request, done % {"name": found.username})
        _mail_link(request, found)
        return redirect("club_members", club.pk)
    context = {**club_context(request, club), "row": progress.of(club, [found])[0]}
    context |= {"typed_name": typed, "name_error": error}
    return render(request, "clubs/account.html", context, status=400 if error else 200)


@require_safe
def show_progress(request: HttpRequest, club_id: str) -> HttpResponse:
    club = access.organised_club(viewer(request), club_id)
    members, only = progress.pupils(club), request.GET.get("only", "")
    if only in progress.FILTERS:
        members = members.filter(progress.FILTERS[only])
    page = Paginator(members, A_PAGE).get_page(request.GET.get("page"))
    totals = progress.totals(club)
    labels = {
        "not-signed-in": (_("Have signed in"), _("Not signed in")),
        "no-tutorial": (_("Did the tutorial"), _("No tutorial")),
        "not-this-week": (_("Played this week"), _("Not this week")),
    }
    context = {
        **club_context(request, club),
        "page": page,
        "rows": progress.of(club, [each.user for each in page]),
        "size": totals["all"],
        "totals": [(labels[key][0], f"{totals[key]} / {totals['all']}") for key in labels],
        "filters": [("", _("Everyone")), *((key, labels[key][1]) for key in labels)],
        "only": only if only in labels else "",
        "unused": services.unused_accounts(club).count(),
        "waiting_slips": slips.waiting(request, club),
    }
    return render(request, "clubs/progress.html", context)


def _read_list(request: HttpRequest, context: dict[str, Any]) -> NameList:
    form = request.POST
    if not (upload := request.FILES.get("file")):
        columns = [int(at) for at in form.getlist("column") if at.isdecimal() and len(at) < 4]
        return NameList(context["text"], columns)
    encoding = form.get("encoding", "")
    data = upload.read(spreadsheets.MAX_WORKBOOK_BYTES + 1)
    name_list, context["sheet_title"] = NameList.uploaded(
        data, encoding if encoding in spreadsheets.AMBIGUOUS_ENCODINGS else ""
    )
    context["text"] = name_list.text
    context["may_be_garbled"] = not encoding and any(
        spreadsheets.may_be_garbled(row.written, data) for row in name_list.rows
    )
    return name_list


def _make(request: HttpRequest, club: Club, preview: Preview) -> HttpResponse:
    if not preview.was_seen:
        detail = _("The list or its columns changed. Check this preview, and confirm again.")
        raise BadInput("not-previewed", detail)
    if preview.faults:
        raise services.BadNames([])
    if not preview.names:
        raise BadInput("no-names", _("Every row is left out, so no account was made."))
    as_children = "children" in request.POST
    made = services.make_accounts(member(request), club.pk, preview.names, as_children=as_children)
    return _to_slips(request, club, made)


def _to_slips(request: HttpRequest, club: Club, fresh: list[services.Slip]) -> HttpResponse:
    return redirect("club_slips", club.pk, slips.keep(request, club, fresh))


def _mail_link(request: HttpRequest, released: User) -> None:
    if not mail.has_server():
        return
    try:
        address_of(released).send_confirmation(request)
    except mail.MailNotSent:
        detail = _("We could not mail them a link. They can ask for one under Settings.")
        messages.warning(request, detail)
    else:
        detail = _("We have mailed them a link that verifies %(email)s.")
        messages.info(request, detail % {"email": released.email})
