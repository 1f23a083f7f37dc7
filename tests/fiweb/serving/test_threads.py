import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar

import pytest

from fiweb.serving.threads import BUSY, Threads

SCOPE = {"method": "POST", "path": "/", "query_string": b"", "http_version": "1.1"}

visitor = ContextVar("visitor")


class Body(list):
    is_closed = False

    def close(self):
        self.is_closed = True


def answer(threads, sent=b""):
    events = []

    async def send(event):
        events.append(event)

    async def visit():
        visitor.set("ann")
        await threads.answer(SCOPE, sent, send)

    with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop running on this thread
        pool.submit(asyncio.run, visit()).result()
    return events


def test_a_request_is_answered_whole_on_another_thread_in_its_own_context():
    body = Body()

    def application(environ, start_response):
        assert threading.current_thread().name.startswith("django")
        start_response("201 Created", [("Set-Cookie", " a=1"), ("Set-Cookie", " b=ä")])
        body.extend([environ["wsgi.input"].read(), b" from ", visitor.get().encode()])
        return body

    head, rest = answer(Threads(application, 1), b"hello")
    assert head["status"] == 201
    assert head["headers"] == [(b"set-cookie", b"a=1"), (b"set-cookie", b"b=\xe4")]
    assert rest == {"type": "http.response.body", "body": b"hello from ann"}
    assert body.is_closed  # which is how Django closes files, and drops a broken connection


def test_a_response_that_fails_halfway_is_closed():
    class Broken(Body):
        def __iter__(self):
            yield b"half"
            raise OSError("unreadable")

    body = Broken()
    with pytest.raises(OSError, match="unreadable"):
        answer(Threads(lambda environ, start_response: body, 1))
    assert body.is_closed


@pytest.mark.parametrize(("shares_port", "hang_ups"), [(True, 2), (False, 0)])
def test_a_busy_process_hangs_up_only_if_another_can_take_the_next_request(shares_port, hang_ups):
    def application(environ, start_response):
        start_response("200 OK", [])
        return Body()

    threads, closes = Threads(application, 1, shares_port=shares_port), []

    async def send(event):
        if "headers" in event:
            closes.append((b"connection", b"close") in event["headers"])

    async def crowd():
        await asyncio.gather(*(threads.answer(SCOPE, b"", send) for _ in range(BUSY + 2)))

    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, crowd()).result()
    assert closes == [True] * hang_ups + [False] * (BUSY + 2 - hang_ups)


def test_a_request_that_fails_leaves_a_process_no_busier():
    def application(environ, start_response):
        if environ["wsgi.input"].read():
            raise OSError("unreadable")
        start_response("200 OK", [])
        return Body()

    threads = Threads(application, 1, shares_port=True)
    for _ in range(BUSY):
        with pytest.raises(OSError, match="unreadable"):
            answer(threads, b"fail")
    assert answer(threads)[0]["headers"] == []
