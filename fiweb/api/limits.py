"""How much one caller gets: requests a minute, and rows a page."""

import time
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.cache import cache
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

if TYPE_CHECKING:
    from rest_framework.views import APIView

MINUTE = 60


class RequestThrottle(BaseThrottle):
    """A counter a minute. DRF's own throttles store each request's time: too slow at this pace."""

    scope = "requests"

    def allow_request(self, request: Request, view: "APIView") -> bool:
        caller = request.user.pk or self.get_ident(request)
        key = f"api:{self.scope}:{caller}:{int(time.time() // MINUTE)}"
        cache.add(key, 0, 2 * MINUTE)
        try:
            return cache.incr(key) <= settings.API_LIMITS_A_MINUTE[self.scope]
        except ValueError:  # a full cache dropped the counter
            return True

    def wait(self) -> float:
        return MINUTE - time.time() % MINUTE


class Pages(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200
