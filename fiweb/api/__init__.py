"""What every endpoint under /api/v1/ shares: errors, JSON input, paging and rate limits."""

from fiweb.api.errors import ErrorSerializer, error_responses

__all__ = ["ErrorSerializer", "error_responses"]
