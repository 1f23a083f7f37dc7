import os

from django.conf import settings

from fiweb.celery import app
from tests.servers import wait_until


@app.task(name="meet")
def meet(number):
    """Notes that it ran, and holds its worker until another has run one too."""
    folder = settings.DATA_DIR / "met"
    folder.mkdir(exist_ok=True)
    (folder / f"{os.getpid()}-{number}").touch(exist_ok=False)
    wait_until(lambda: len({path.name.split("-")[0] for path in folder.iterdir()}) > 1, "company")
