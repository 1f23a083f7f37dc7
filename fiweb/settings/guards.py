"""What a request may ask for, and what a page may load."""

from csp.constants import NONE, SELF

DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
API_LIMITS_A_MINUTE = {"requests": 120_000, "new-games": 12_000}
LIVE_STREAMS_A_CLIENT = 2_000  # in each web process

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF, "data:"],  # the QR code of two-factor sign-in
        "connect-src": [SELF],
        "worker-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}
