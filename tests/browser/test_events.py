"""A director's evening in a real browser, and every page of events under axe."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from leaderboards import services
from leaderboards.events import boards, rounds
from leaderboards.events.desk import calls, directing
from leaderboards.events.models import Event
from tests.browser.clicks import skip_animation
from tests.leaderboards.events import club
from tests.leaderboards.fields import person, start
from tests.servers import wait_until

LONG_NAME = "Väinämöinen_Saarenvaltaaja_123"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def test_a_director_runs_an_event_from_its_creation_to_its_podium(new_page, live_server, sign_in):
    desk, phone = new_page(timezone_id="Europe/Helsinki"), new_page()
    sign_in(desk, club.director())
    sign_in(phone, person("ann"))
    desk.goto(f"{live_server.url}/events/")
    follow(desk, "Director's desk")
    follow(desk, "Club night")
    expect(desk.get_by_label("Time zone")).to_have_value("Europe/Helsinki")
    desk.get_by_label("Title").fill("Spring cup")
    for number in (2, 3):
        row = desk.get_by_role("group", name=f"Board {number}", exact=True)
        row.get_by_label("Difficulty").select_option("No board")
    press(desk, "Save as a draft")
    follow(desk, "Preview")
    follow(desk, "Back to the desk")
    press(desk, "Publish")

    names = "\r\n".join(["Name;Club", *(f"{person(name)};Atoll" for name in ("bob", "Väinö"))])
    follow(desk, "Import entrants")
    upload = {"name": "club.csv", "mimeType": "text/csv", "buffer": names.encode("cp1252")}
    desk.get_by_label("A CSV file").set_input_files(upload)
    press(desk, "Check the list")
    press(desk, "Enter 2 players")

    phone.goto(f"{live_server.url}/events/")
    follow(phone, "Spring cup")
    press(phone, "Join this event")
    desk.get_by_label("Announcement").fill("Good luck!")
    expect(desk.get_by_role("link", name="ann", exact=True)).to_be_visible()
    press(desk, "Announce")  # the refresh that brought ann kept the text
    press(desk, "Start now")
    press(phone, "Play board 1")
    expect(phone.locator("#event-clock")).to_contain_text("Good luck!")
    phone.locator("#event-call").click()
    press(phone, "Call the director")
    press(desk, "Mark answered")
    phone.locator("#draw").click()
    press(phone, "Draw anyway")
    event = Event.objects.get()
    wait_until(lambda: club.island(event).attempts.get().game.has_drawn, "the card")
    expect(phone.locator("#table")).to_have_attribute("data-moves", "1")
    skip_animation(phone)
    phone.get_by_role("button", name="Options").click()
    phone.get_by_text("Resign", exact=True).click()
    press(phone, "Resign this game")
    follow(phone, "What is next in the event")
    expect(phone.get_by_role("heading", name="You have played your boards")).to_be_visible()

    club.score(event, bob=3000, Väinö=0)
    desk.locator(".roster li", has_text="bob").get_by_role("link", name="Disqualify").click()
    desk.get_by_label("Reason").fill("Scouted the island")
    press(desk, "Show the effect")
    expect(desk.get_by_role("row", name="ann")).to_contain_text("2 → 1")
    press(desk, "Make this correction")
    expect(desk.get_by_text("Scouted the island")).to_be_visible()
    follow(desk, "Projector")

    wait_until(lambda: rounds.advance(event.pk) or Event.objects.get().is_finished, "the end")
    expect(desk.locator(".podium .at-1")).to_contain_text("ann")
    expect(phone.get_by_role("heading", name="You finished in place 1")).to_be_visible()


def started(format, names, **settings):
    event = club.published(format, names, **settings)
    directing.start(club.director(), event.pk)
    return event


def end_round(event):
    for entrant in event.entrants.all():
        if event.format == "duplicate" or any(
            entrant.name in p and p[1] for p in club.pairs(event)
        ):
            club.score(event, **{entrant.name: 100 * entrant.pk % 1700})
    boards.close_soon(event.current_round())
    rounds.advance(event.pk)


def test_every_page_is_accessible(
    new_page, live_server, sign_in, assert_accessible_in_both_themes, staff, monkeypatch
):
    monkeypatch.setattr(boards, "NOTICE", timedelta(milliseconds=300))
    names = ["staff", LONG_NAME, "ann", "bob", "cat"]
    season = club.published("season", opens_at=timezone.now(), round_length=99 * club.HOUR)
    events = duplicate, swiss, cup = (
        started("duplicate", names, season=season),
        started("swiss", names, round_count=3),
        started("knockout", names),
    )
    for event in events:
        end_round(event)
    wait_until(lambda: [rounds.advance(e.pk) for e in events] and cup.rounds.count() > 1, "round 2")
    directing.announce(club.director(), cup.pk, "Tea is served")
    calls.call(person(LONG_NAME), cup.pk, "My screen is dark")
    game = start(staff, club.island(cup)).game
    coming = club.published(names=names, check_in_minutes=90, capacity=4)
    page = new_page(viewport={"width": 360, "height": 800})
    sign_in(page, staff)

    def check():
        assert_accessible_in_both_themes(page, other_width=1280)

    for path in [
        "/events/",
        *(event.get_absolute_url() for event in (duplicate, cup, season, coming)),
        f"/events/{duplicate.pk}/standings/",
        *(f"/events/{event.pk}/matches/" for event in (swiss, cup)),
        *(f"/events/{event.pk}/projector/" for event in events),
        game.get_absolute_url(),
        f"/players/{duplicate.entrants.filter(place=1).first()}/",
        "/desk/",
        "/desk/directors/",
        "/desk/new/swiss/",
        f"/desk/challenges/{services.todays_daily().pk}/",
        *(f"/desk/events/{event.pk}/" for event in (cup, coming)),
        f"/desk/events/{duplicate.pk}/correct/disqualify/?name={LONG_NAME}&reason=Peeked",
    ]:
        assert page.goto(live_server.url + path).ok, path
        check()
    press(page, "Show the effect")
    expect(page.get_by_role("table")).to_be_visible()
    check()
    page.goto(f"{live_server.url}/desk/events/{coming.pk}/import/")
    page.get_by_label("Or paste").fill(f"{LONG_NAME}\nnobody")
    press(page, "Check the list")
    expect(page.get_by_role("table")).to_be_visible()
    check()
