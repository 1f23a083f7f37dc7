import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
import time_machine
from django.db import transaction

from fiweb import live
from fiweb.live import publish, pubsub, serving
from fiweb.live.hub import CROWD_A_TURN, Hub, hub
from fiweb.live.messages import CROWD, Message, from_another_process
from fiweb.live.spool import Spool
from fiweb.live.stream import KEEP_ALIVE, MAX_BACKLOG, Stream, VersionStream
from games.streams import MAX_TOPICS, latest_versions
from tests.records import stored


def run(coroutine):
    """In a thread, since Playwright may have left this one's event loop marked as running."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def version(number):
    return Message("game:a", "game", {"version": number})


def test_publishing_waits_for_the_commit_and_asks_the_database_nothing(
    transactional_db, monkeypatch, django_assert_num_queries
):
    heard = []
    monkeypatch.setattr(live, "local_listeners", [heard.append])
    with transaction.atomic():
        publish("lobby", "undone")
        transaction.set_rollback(True)
    with transaction.atomic():
        publish("lobby", "lobby")
        assert heard == []
    with django_assert_num_queries(0):
        publish("game:a", "game", {"version": 1})
    assert heard == [Message("lobby", "lobby", {}), version(1)]


def test_a_redis_that_never_answers_holds_up_no_sender(monkeypatch):
    monkeypatch.setattr(pubsub, "MAX_UNSENT", 5)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        carrier = pubsub.PubSub(f"redis://127.0.0.1:{mute.getsockname()[1]}/0")
        for _ in range(100):
            carrier.send(b"now")
        assert 4 <= carrier._unsent.qsize() <= 5


def test_a_slow_reader_costs_a_bounded_backlog_and_still_gets_the_last_version():
    stream = VersionStream("anna", ["game:a"], latest_versions, [version(0)])
    for number in range(1, 5001):
        stream.put(version(number))
    lines = run(stream.next_bytes()).decode().splitlines()
    ids = [int(line[4:]) for line in lines if line.startswith("id: ")]
    assert len(ids) <= MAX_BACKLOG
    assert ids == sorted(set(ids))
    assert ids[-1] == 5000


def test_a_crowd_hears_in_turns_and_once_for_news_that_comes_meanwhile(monkeypatch):
    monkeypatch.setattr("fiweb.live.hub.CROWD_TURN_SECONDS", 0)
    topics, heard, own = [f"inbox:{number}" for number in range(3 * CROWD_A_TURN)], [], Hub()
    for topic in topics:
        stream = Stream(topic, [topic], latest_versions, [])
        stream.put, own._followers[topic] = heard.append, {stream}

    async def tell_twice():
        for _ in range(2):
            own.deliver(Message(CROWD, "inbox", {"topics": ["inbox:away", *topics]}))
        assert len(heard) == CROWD_A_TURN
        for _ in range(20):
            await asyncio.sleep(0)

    run(tell_twice())
    assert heard == [Message(topic, "inbox", {}) for topic in topics + topics[:CROWD_A_TURN]]


def stamped(stamp, topic="inbox:1"):
    return Message(topic, "inbox", {"stamp": stamp})


def test_a_stamp_is_sent_when_it_differs_and_again_after_an_event():
    stream = Stream("anna", ["inbox:1"], latest_versions, [stamped("a")])
    assert b'"stamps": {"inbox:1": "a"}' in run(stream.next_bytes())
    event = Message("inbox:1", "inbox", {})
    for message in (stamped("a"), stamped("b"), stamped("b"), event, stamped("b"), stamped("a")):
        stream.put(message)
    sent = map(stream.frame, (stamped("b"), event, stamped("b"), stamped("a")))
    assert run(stream.next_bytes()).decode() == "".join(sent)


def test_stamps_that_change_together_line_up_and_the_others_take_no_place():
    topics, heard, own = [f"inbox:{number}" for number in range(3 * CROWD_A_TURN)], [], Hub()
    for topic in topics:
        stream = Stream(topic, [topic], latest_versions, [stamped("a", topic)])
        stream.put, own._followers[topic] = heard.append, {stream}
    unchanged = [stamped("a", topic) for topic in topics[:CROWD_A_TURN]]
    changed = [stamped("b", topic) for topic in topics[CROWD_A_TURN:]]

    async def recheck():
        own.deliver_found(unchanged + changed)

    run(recheck())
    assert heard == changed[:CROWD_A_TURN]


def test_even_the_lobbys_stream_ends_once_it_is_refused():
    async def refused():
        return False

    stream = Stream("anna", ["lobby"], latest_versions, [])
    stream.put(Message("lobby", "lobby", {}))
    assert (run(stream.next_bytes(refused)), stream.has_ended) == (KEEP_ALIVE, True)


def test_a_quiet_stream_is_kept_alive():
    stream = Stream("anna", ["lobby"], latest_versions, [])
    assert b'"open"' in run(stream.next_bytes())
    stream.stir()
    assert run(stream.next_bytes()) == KEEP_ALIVE


@pytest.mark.parametrize(
    "packed", [b"", b"[1]", b"7", b'["x","a","b",3]', pytest.param(version(1).pack(), id="own")]
)
def test_damaged_messages_and_ones_own_are_passed_over(packed):
    assert from_another_process(packed) is None


def test_the_spool_is_followed_across_minutes_and_keeps_no_old_files(tmp_path):
    spool = Spool(tmp_path / "live")

    async def follow(clock):
        spool.send(b"before")
        arriving = spool.receive()
        assert await anext(arriving) is None
        for minute in range(5):
            spool.send(b"late in %d" % minute)
            clock.shift(60)
            spool.send(b"early")
            assert await anext(arriving) == b"late in %d" % minute
            assert await anext(arriving) == b"early"

    with time_machine.travel("2030-01-01 12:00:30Z", tick=False) as clock:
        run(follow(clock))
    assert len(list((tmp_path / "live").iterdir())) == 2


def test_without_streaming_a_program_gets_one_event_and_a_page_none(client, player):
    game = stored("end-escaped", player, upto=0)
    response = client.get(f"/api/v1/games/{game.pk}/stream/")
    assert response.content == b'id: 0\ndata: {"version": 0, "status": "playing"}\n\n'
    assert client.get("/live/?topic=lobby").status_code == 204
    assert client.get("/api/v1/games/gone/stream/").status_code == 404


@pytest.mark.parametrize("count", [0, MAX_TOPICS + 1])
def test_topics_are_capped(client, db, count):
    response = client.get("/live/", {"topic": [f"game:{number}" for number in range(count)]})
    assert (response.status_code, response.json()["code"]) == (400, "topic-count")


def test_streams_are_capped_for_each_client(client_of, player, stranger, settings, monkeypatch):
    monkeypatch.setitem(hub.open_for, str(player.pk), settings.LIVE_STREAMS_A_CLIENT)

    def ask(user):
        return client_of(user).get("/live/?topic=lobby", **{"asgi.scope": {serving.SLOT: None}})

    refused = ask(player)
    assert (refused.status_code, refused.json()["code"]) == (429, "too-many-streams")
    assert refused["Retry-After"] == "15"
    assert ask(stranger).status_code == 200
    monkeypatch.setattr(serving, "MAX_STREAMS", 0)
    assert ask(stranger).status_code == 429


def test_the_stream_is_in_the_schema(client):
    paths = client.get("/api/v1/schema/").json()["paths"]
    answers = paths["/api/v1/games/{game_id}/stream/"]["get"]["responses"]
    assert list(answers["200"]["content"]) == ["text/event-stream"]
    assert "/live/" not in paths


def test_one_ipv6_network_is_one_client(client, db, settings, monkeypatch):
    monkeypatch.setitem(hub.open_for, "2001:db8::/64", settings.LIVE_STREAMS_A_CLIENT)

    def ask(address):
        scope = {"asgi.scope": {serving.SLOT: None}}
        return client.get("/live/?topic=lobby", REMOTE_ADDR=address, **scope).status_code

    assert (ask("2001:db8::7"), ask("2001:db8:0:1::7")) == (429, 200)
