"""What a request may ask for, and what a page may load."""

DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
API_LIMITS_A_MINUTE = {"requests": 120_000, "new-games": 12_000}
LIVE_STREAMS_A_CLIENT = 2_000  # in each web process
