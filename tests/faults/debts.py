"""One of each kind of work that a site can owe."""

from tests.faults.clients import BOARD, Player, for_an_hour, newcomer
from tests.servers import wait_until


class Debts:
    """Made while nobody is there to do them, or while their messages are lost."""

    def __init__(self, site):
        self._office = office = site.office
        director = Player(site, "harbourmaster", site.director)
        ann, bob = newcomer(site), newcomer(site)

        daily = office.open_daily()
        ended = ann.resign(ann.begin(daily))
        bob.begin(daily)
        office.reach_close(daily)

        plan = {"title": "Cup", "format": "duplicate", "boards": [BOARD], **for_an_hour()}
        event = director.ask("events/", plan)
        for player in (ann, bob):
            player.ask(f"events/{event['id']}/join/", {})
            player.begin(event["challenges"][0])
        office.reach_close(event["challenges"][0])

        seats = {"pilot": "bot:deckhand", "diver": "me"}
        table = ann.ask("games/", {"difficulty": "novice", "seats": seats})
        running = ann.ask("games/", BOARD)
        with_bots = director.ask("challenges/", {"title": "Bots", **BOARD, **for_an_hour()})
        self._ids = {
            "daily": daily,
            "event": event["id"],
            "table": table["id"],
            "with_bots": with_bots["id"],
            "running_game": running["id"],
            "ended_game": ended["id"],
            "race": office.ask_for_analysis(ann.name, running["id"], ended["id"]),
        }

    @property
    def undone(self):
        return self._office.undone(**self._ids)

    def wait_until_paid(self):
        self._office.let_minutes_pass()
        wait_until(lambda: "bot's attempt" not in self.undone, "a bot's attempt", 0.5)
        self._office.reach_close(self._ids["with_bots"])  # which spares captain a whole game
        try:
            wait_until(lambda: not self.undone, "the work that is owed", 0.5)
        except AssertionError as error:
            raise AssertionError(f"Never done: {self.undone}") from error
