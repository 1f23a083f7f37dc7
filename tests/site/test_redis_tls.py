"""A real Redis that speaks only TLS, and every client that the site has for it."""

import json
import subprocess

import pytest
from django.core.exceptions import ImproperlyConfigured

from fiweb.settings.service_urls import read_redis_url
from tests.fiweb.live.readers import game_stream, new_game
from tests.servers import IDLE_BOTS, Redis, Site, free_port, require, wait_until

CERTIFY = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout redis.key "
    "-out redis,own.crt -subj /CN=redis -addext subjectAltName=IP:127.0.0.1"
)
PASSWORD = "low;tide,42"
# What each client makes of the URL: the database that it reached, or why it didn't.
TRY_EACH = """
import asyncio, json
from django.core.cache import cache
from fiweb.celery import app
from fiweb.live import carrier
from fiweb.monitoring.heartbeats import redis_client

async def listen():
    async for _ in carrier()._subscribe():
        return carrier()._client

def queue():
    with app.connection_for_write() as connection:
        return connection.default_channel.client

def reached(client):
    try:
        return int(client().client_info()["db"])
    except Exception as error:
        return str(error)

print(json.dumps({name: reached(client) for name, client in {
    "queue": queue,
    "cache": lambda: cache.stores[0].cache._cache.get_client(),
    "publisher": lambda: carrier()._client,
    "subscriber": lambda: asyncio.run(listen()),
    "monitoring": redis_client,
}.items()}))
"""


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    openssl = require("openssl", how="apt install openssl")
    subprocess.run([openssl, *CERTIFY.split()], cwd=folder, check=True, capture_output=True)
    certificate = folder / "redis,own.crt"
    options = ["--port", "0", "--tls-port", str(port), "--tls-auth-clients", "no"]
    options += ["--tls-cert-file", certificate, "--tls-key-file", folder / "redis.key"]
    with Redis(port, *options, "--requirepass", PASSWORD) as server:
        server.address = lambda host, rest: f"rediss://:{PASSWORD}@{host}:{port}{rest}"
        server.trusted = f"ssl_ca_certs={certificate}"
        yield server


def outcomes(tmp_path, url):
    found = json.loads(Site(tmp_path, REDIS_URL=url).python(TRY_EACH))
    assert len(found) == 5
    return found


def test_every_client_refuses_an_unknown_certificate(redis, tmp_path):
    for client, outcome in outcomes(tmp_path, redis.address("127.0.0.1", "/0")).items():
        assert "CERTIFICATE_VERIFY_FAILED" in str(outcome), client


def test_every_client_refuses_a_certificate_for_another_name(redis, tmp_path):
    url = redis.address("localhost", f"/0?{redis.trusted}")
    for client, outcome in outcomes(tmp_path, url).items():
        assert "Hostname mismatch" in str(outcome), client


@pytest.mark.parametrize(
    "options", ["{trusted}&ssl_check_hostname=no&db=3", "ssl_cert_reqs=CERT_NONE&db=3"]
)
def test_every_client_reads_the_options_alike(redis, tmp_path, options):
    url = redis.address("localhost", "?" + options.format(trusted=redis.trusted))
    assert set(outcomes(tmp_path, url).values()) == {3}


def test_the_site_runs_with_its_own_authority(redis, tmp_path):
    url = redis.address("127.0.0.1", f"/1?{redis.trusted}")
    with Site(tmp_path, REDIS_URL=url, **IDLE_BOTS).migrated() as site:
        wait_until(lambda: b'"ok"' in site.request("GET", "/ready")[1], "the workers")
        token = site.run("token", "ada")
        game = new_game(site, token)
        with game_stream(site, game, token) as stream:
            assert stream.version() == game["version"]
        site.python(
            "from fiweb.celery import app; app.send_task('celery.accumulate', [], {'index': ''})"
        )
        wait_until(lambda: "celery.accumulate" in site.log and "TypeError" in site.log, "the task")
        assert site.request("GET", "/")[0] == 200
    assert not (site.data_dir / "queue").exists()
    for unwanted in ("without Redis", "until Redis is back", "insecure", "tide"):
        assert unwanted not in site.log


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("/island", "must look like"),
        ("/0?ssl_ca_cert=ca.pem", "ssl_ca_cert"),
        ("/0?ssl_cert_reqs=maybe", "maybe"),
        ("/0?socket_timeout=soon", "socket_timeout"),
        ("/0?ssl_ca_certs=/no/such.pem", "Can't read /no/such.pem"),
    ],
)
def test_an_option_that_cannot_work_is_named_at_the_start(rest, cause):
    with pytest.raises(ImproperlyConfigured, match=cause) as refusal:
        read_redis_url(f"rediss://:secret@127.0.0.1:6380{rest}")
    assert "secret" not in str(refusal.value)


def test_options_for_tls_are_not_ignored_without_it():
    with pytest.raises(ImproperlyConfigured, match="need rediss://"):
        read_redis_url("redis://127.0.0.1/0?ssl_cert_reqs=required")
