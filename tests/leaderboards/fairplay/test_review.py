import html
import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from leaderboards.events.models import Director
from leaderboards.fairplay import review
from tests.leaderboards.fairplay.cases import flagged_daily, flagged_event, flagged_follower

PAGE, API = "/fair-play/", "/api/v1/flags/"


@pytest.fixture
def director(django_user_model):
    return django_user_model.objects.create_user("director")


@pytest.fixture
def event_flag(director, player, stranger):
    return flagged_event(director, player, stranger)


def listed(client, **query):
    return [flag.kind for flag in client.get(PAGE, query).context["page"]]


def test_staff_see_every_flag_and_a_director_their_own(
    client_of, staff, director, player, event_flag
):
    flagged_daily(player)
    assert listed(client_of(staff)) == ["likeness", "agreement", "foresight"]
    assert listed(client_of(staff), event=event_flag[0].pk) == ["likeness"]
    assert listed(client_of(director)) == ["likeness"]


def test_nobody_else_sees_or_dismisses_a_flag(client, client_of, stranger, event_flag):
    event, flag = event_flag
    judge = reverse("judge_flag", args=[flag.pk])
    outsider = client_of(stranger)
    assert (client.get(PAGE).status_code, client.post(judge).status_code) == (302, 302)
    assert (outsider.get(PAGE).status_code, outsider.post(judge).status_code) == (403, 403)
    Director.objects.create(user=stranger)
    assert listed(outsider) == []
    assert outsider.get(PAGE, {"event": event.pk}).status_code == 403
    assert outsider.post(judge).status_code == 404
    flag.refresh_from_db()
    assert flag.dismissed_at is None


def test_nobody_dismisses_a_flag_on_their_own_game(client_of, staff):
    judge = reverse("judge_flag", args=[flagged_daily(staff).pk])
    assert client_of(staff).post(judge).status_code == 403


def test_a_flag_is_dismissed_and_reopened(client_of, director, event_flag):
    event, flag = event_flag
    client, judge = client_of(director), reverse("judge_flag", args=[flag.pk])
    assert "1 flag" in client.get(reverse("event_desk", args=[event.pk])).text
    assert client.post(f"{judge}?event={event.pk}").url == f"{PAGE}?event={event.pk}"
    assert (listed(client), listed(client, show="judged")) == ([], ["likeness"])
    assert "1 flag" not in client.get(reverse("event_desk", args=[event.pk])).text
    client.post(judge, {"reopen": ""})
    assert listed(client) == ["likeness"]


def test_the_evidence_is_in_words_and_every_link_works(client_of, staff, player, event_flag):
    flagged_daily(player)
    client = client_of(staff)
    text = client.get(PAGE).text
    for words in (
        "61 of 64 moves",
        "31 of the 40 tiles",
        "about 10 ",
        "once in 10,000",
        "70 of 71",
    ):
        assert words in text
    assert "Harbour &lt;Cup&gt;" in text
    cards = "".join(re.findall(r"<article.*?</article>", text, re.S))
    links = {html.unescape(link) for link in re.findall(r'href="(/(?!static)[^"]+)"', cards)}
    assert sum("disqualify/?name=player" in link for link in links) == 2
    assert {client.get(link).status_code for link in links} == {200}


@pytest.mark.parametrize("event_id", ["nothing", "a\0b", "é" * 500])
def test_an_unknown_event_is_refused(client_of, staff, event_id):
    assert client_of(staff).get(PAGE, {"event": event_id}).status_code in (400, 404)


def test_the_api_lists_the_open_flags_that_the_caller_may_judge(
    client_of, staff, director, player, stranger, event_flag
):
    def signs(user):
        return [flag["sign"] for flag in client_of(user).get(API).json()["results"]]

    foresight, likeness = flagged_daily(player), event_flag[1]
    flagged_daily(staff)
    assert (signs(staff), signs(stranger)) == (["likeness", "bot", "foresight"], [])
    review.set_dismissed(staff, foresight.pk, True)
    assert signs(staff) == ["likeness", "bot"]
    (flag,) = client_of(director).get(API).json()["results"]
    assert flag == {
        "id": str(likeness.pk),
        "name": "player",
        "sign": "likeness",
        "challenge": likeness.attempt.challenge_id,
    }


def test_a_followers_flag_shows_every_hard_turn(client_of, staff, player):
    flagged_follower(player)
    text = " ".join(strip_tags(client_of(staff).get(PAGE).text).split())
    assert "In 2 games, 6 turns were hard" in text
    assert "In 4 of those turns, it was the very plan of the bot “captain” in version 0.2.0" in text
    assert text.count("Turn 1 (−4) 2 Yes 21 Turn 2 (−170) 17 No 22 Turn 3 (−20) 3 Yes 23") == 2
