import pytest
from playwright.sync_api import expect

from leaderboards.ratings import ledger
from tests.leaderboards.fairplay.cases import flagged_daily, flagged_event, flagged_follower

LONG_NAME = "Pitkänimisenpelaajanimimerkki1"


@pytest.fixture
def phone(new_page, live_server):
    return new_page(viewport={"width": 360, "height": 740})


@pytest.fixture
def suspect(django_user_model):
    return django_user_model.objects.create_user(LONG_NAME)


def test_from_the_ladder_to_a_rating_history(
    phone, live_server, sign_in, assert_accessible_in_both_themes, suspect, staff, player
):
    event, _ = flagged_event(staff, suspect, player)
    for place, entrant in enumerate(event.entrants.all(), start=1):
        event.entrants.filter(pk=entrant.pk).update(place=place)
    list(ledger.rate_pending())
    sign_in(phone, player)
    phone.goto(f"{live_server.url}/leaderboards/")
    phone.get_by_role("link", name="Rating ladder").click()
    phone.get_by_role("link", name="Find me").click()
    expect(phone.locator("#me")).to_contain_text("provisional")
    assert_accessible_in_both_themes(phone)
    phone.get_by_role("link", name=LONG_NAME).click()
    phone.get_by_text("Latest rating changes").click()
    expect(phone.locator("#rating").get_by_role("link", name=event.title)).to_be_visible()
    assert_accessible_in_both_themes(phone)


def test_staff_judge_flags(
    phone, live_server, sign_in, assert_accessible_in_both_themes, suspect, staff, player
):
    flagged_event(staff, player, suspect)
    flagged_daily(suspect)
    flagged_follower(suspect)
    sign_in(phone, staff)
    phone.goto(f"{live_server.url}/fair-play/")
    phone.get_by_text("The hard turns").click()
    assert_accessible_in_both_themes(phone)
    phone.get_by_role("button", name="Dismiss").first.click()
    expect(phone.get_by_role("article")).to_have_count(3)
    phone.get_by_role("link", name="Disqualify").first.click()
    expect(phone.locator("[name=name]")).to_have_value(LONG_NAME)
