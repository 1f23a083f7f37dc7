"""What a request may ask for, and what a page may load. docs/security.md explains it."""

from csp.constants import NONE, SELF

from fiweb.settings.base import env
from fiweb.settings.rates import read_rates

# Size

DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 1000
DATA_UPLOAD_MAX_NUMBER_FILES = 5
LONGEST_ADDRESS = 8000
# Of a form's field or a JSON string. Normalising a pile of accents takes quadratic time.
LONGEST_TEXT = 5000
LONGER_FIELDS = {
    ("site_settings", "about"),
    ("site_settings", "contact"),
    ("site_settings", "privacy"),
    ("import_entrants", "text"),
    ("club_new_accounts", "text"),
}  # whose readers have limits of their own

# Rate. Each is for one account, or for one address without an account: perhaps a whole school.

RATE_LIMITS = read_rates(
    """
    requests=120000/m  guests=3000/h  new-games=20000/h  uploads=1000/h  downloads=3000/h
    exports=20/h  mail=200/h  tokens=200/h  searches=300/m  club-events=100/h
    duels=300/h  named-duels=60/h  invitations=60/h  push=120/h
    wrong-codes=300/h  own-wrong-codes=30/h
    previews=6000/h  drawings=600/h  puzzles=3000/h
    guest-hints=300/h  guest-reviews=90/h  guest-races=150/h
    """,
    env.str("FIWEB_RATE_LIMITS", default=""),
)
LIMITED_ROUTES = {
    "POST api:games": "new-games",
    "POST api:rematch": "new-games",
    "POST api:teams": "new-games",
    "POST challenge_teams": "new-games",
    "POST duel": "new-games",
    "POST first_game": "new-games",
    "POST island": "new-games",
    "POST new_duel": "new-games",
    "POST new_race": "new-games",
    "POST new_table": "new-games",
    "POST practice": "new-games",
    "POST api:club_members": "uploads",
    "POST api:reset_password": "uploads",
    "POST club_new_accounts": "uploads",
    "POST club_new_slips": "uploads",
    "POST import_entrants": "uploads",
    "POST my_games": "uploads",
    "POST play_on": "uploads",
    "GET event_results": "downloads",
    "GET event_workbook": "downloads",
    "GET events_feed": "downloads",
    "GET print_certificates": "downloads",
    "GET print_pairings": "downloads",
    "GET print_standings": "downloads",
    "GET preview_picture": "previews",
    "POST api:invite_to_table": "invitations",
    "POST invite_to_table": "invitations",
    "POST account_export": "exports",
    "POST club_account": "mail",
    "POST account_email": "mail",
    "POST account_reset_password": "mail",
    "POST account_verify_email": "mail",
    "POST account_settings": "tokens",
    "POST my_bots": "tokens",
    "POST push_on": "push",
    "POST push_test": "push",
}
LIVE_STREAMS_A_CLIENT = 2_000  # in each web process

# Forms

CSRF_FAILURE_VIEW = "fiweb.http.error_pages.stale_form"
# Going back to one of these and sending it again acts again. A double tap still acts once.
REPEATABLE_FORMS = {
    "account_login",
    "account_logout",
    "follow",
    "island",
    "new_duel",
    "new_race",
    "new_table",
    "play_challenge",
    "play_on",
    "practice",
    "review",
    "set_language",
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        # Firefox before 132 loads a sprite (<use href>) under default-src, and not img-src. So
        # the default allows this site, and every kind that it would let in is named.
        "default-src": [SELF],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF, "data:"],  # QR codes
        "connect-src": [SELF],
        "worker-src": [SELF],
        "manifest-src": [SELF],
        "font-src": [NONE],
        "frame-src": [NONE],
        "media-src": [NONE],
        "object-src": [NONE],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}
