from django.apps import AppConfig
from django.conf import settings

from fiweb.catalogues import compile_catalogues
from fiweb.repeats import quieten


class SiteConfig(AppConfig):
    name = "fiweb"

    def ready(self) -> None:
        compile_catalogues(settings.DATA_DIR / "locale")
        quieten()
