"""A real Chromium. Use `page` with `live_server` (and the ORM), or with `site`."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.test.testcases import QuietWSGIRequestHandler
from playwright.sync_api import expect, sync_playwright

from fiweb.http.static_files import join_styles
from tests.servers import find_chromium

WCAG_22_AA = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "rules": {"target-size": {"enabled": True}},
}
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}  # all that AA has
FIND_VIOLATIONS = """async (rules) =>
  (await axe.run({ ...rules, resultTypes: ["violations"] })).violations"""
TIMEOUT_MS = 20_000
# A service worker takes time to install, and would hide pages from `page.route`.
USUAL_OPTIONS = {"locale": "en-GB", "reduced_motion": "reduce", "service_workers": "block"}
REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) => console.error(
  `CSP violation: ${event.effectiveDirective} blocked ${event.blockedURI}`,
  `at ${event.sourceFile}:${event.lineNumber}`,
));
"""


@pytest.fixture(scope="session", autouse=True)
def joined_styles():
    """Has `live_server` serve each style sheet in one piece, as a real site does."""
    apps = finders.AppDirectoriesFinder()
    for name, _ in apps.list([]):
        if name.endswith(".css"):
            text = join_styles(name, lambda part: Path(apps.find(part)).read_text("utf-8"))
            path = settings.STATICFILES_DIRS[0] / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")


@pytest.fixture(scope="session", autouse=True)
def prompt_live_server():
    """Has `live_server` answer at once, and let browsers keep static files, as a real site does."""
    serve = StaticFilesHandler.serve

    def serve_for_good(handler, request):
        response = serve(handler, request)
        response["Cache-Control"] = "max-age=2000000000"  # even if a test has moved the date
        return response

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(StaticFilesHandler, "serve", serve_for_good)
        patch.setattr(QuietWSGIRequestHandler, "disable_nagle_algorithm", True)
        yield


@pytest.fixture(scope="session")
def browser():
    path = find_chromium()
    expect.set_options(timeout=TIMEOUT_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright leaves its event loop marked as running, so Django takes tests for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def page_problems():
    """What has gone wrong in the test's pages. A test that expects an entry removes it."""
    return []


@pytest.fixture
def new_page(browser, page_problems, request):
    """new_page(**context_options) opens a page with cookies of its own.

    A console error, an uncaught exception, a request to another origin or a violation of the
    Content-Security-Policy fails the test.
    """
    if "live_server" in request.fixturenames:
        # Set up first, so that the pages close before the database is emptied.
        request.getfixturevalue("transactional_db")
    contexts = []

    def open_page(**options):
        context = browser.new_context(**USUAL_OPTIONS | options)
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        _watch(context, page_problems)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not page_problems, "\n".join(page_problems)


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def sign_in(client_of, live_server):
    """sign_in(page, user) signs the page in to `live_server`, without the form."""

    def add_cookie(page, user):
        cookies = client_of(user).cookies.values()
        page.context.add_cookies(
            [{"name": each.key, "value": each.value, "url": live_server.url} for each in cookies]
        )

    return add_cookie


@pytest.fixture
def assert_accessible():
    """assert_accessible(page) fails on anything that axe-core finds against WCAG 2.2 AA."""
    return _run_axe


@pytest.fixture
def assert_accessible_in_both_themes():
    """Like `assert_accessible`, and then in the other theme, without loading the page again.

    A theme changes only colours, so only those are checked twice. With `other_width`, the other
    theme is seen in a window of that width, and everything is.
    """

    def check(page, other_width=None):
        _run_axe(page)
        is_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
        page.emulate_media(color_scheme="light" if is_dark else "dark")
        if other_width:
            size = page.viewport_size
            page.set_viewport_size(size | {"width": other_width})
            page.evaluate("new Promise(requestAnimationFrame)")  # by which scripts have heard of it
            _run_axe(page)
            page.set_viewport_size(size)
        else:
            _run_axe(page, COLOUR_RULES)
        page.emulate_media(color_scheme="dark" if is_dark else "light")

    return check


def _run_axe(page, rules=WCAG_22_AA):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = page.evaluate(FIND_VIOLATIONS, rules)
    assert not found, (
        f"{page.url} at {page.viewport_size}\n{AxeResults({'violations': found}).generate_report()}"
    )


def _watch(context, problems):
    origins = []  # the first that is visited is the site's

    def on_request(request):
        url = urlsplit(request.url)
        if url.scheme in ("http", "https"):
            origins.append(url[:2])
            if origins[-1] != origins[0]:
                problems.append(f"request to another origin: {request.url}")

    def on_console(message):
        # Chromium asks for /favicon.ico by itself on a page that names no icon, like the admin's.
        if message.type == "error" and not message.location["url"].endswith("/favicon.ico"):
            problems.append(f"console error: {message.text} ({message.location['url']})")

    context.add_init_script(REPORT_VIOLATIONS)
    context.on("request", on_request)
    context.on("console", on_console)
    context.on("weberror", lambda event: problems.append(f"uncaught: {event.error}"))
