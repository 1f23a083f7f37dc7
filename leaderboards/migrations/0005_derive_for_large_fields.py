"""Derives the blocks and sums of the score counts, the teams' results and the standings' editions."""

from collections import defaultdict

from django.db import migrations
from django.db.models import F

BLOCK = 1024


def ties(model, challenge, rows):
    """Counts for rows of an id, a score, and whether it is ranked."""
    found = {}
    for row_id, score, is_ranked in rows:
        if score not in found:
            found[score] = model(challenge=challenge, score=score)
        tie, block = found[score], str(row_id // BLOCK)
        tie.people += is_ranked
        tie.bots += not is_ranked
        tie.blocks[block] = tie.blocks.get(block, 0) + 1
    return [found[score] for score in sorted(found, reverse=True)]


def count_scores(apps, challenge):
    ScoreCount = apps.get_model("leaderboards", "ScoreCount")
    listed = challenge.attempts.filter(score__isnull=False).values_list("pk", "score", "is_bot")
    counts = ties(ScoreCount, challenge, ((pk, score, not bot) for pk, score, bot in listed))
    if challenge.settled_at:
        above, below = 0, sum(count.people for count in counts)
        for count in counts:
            below -= count.people
            count.above, count.below = above, below
            above += count.people
    challenge.score_counts.all().delete()
    ScoreCount.objects.bulk_create(counts)


def list_teams(apps, challenge):
    TeamResult = apps.get_model("leaderboards", "TeamResult")
    TeamCount = apps.get_model("leaderboards", "TeamCount")
    played = challenge.attempts.exclude(team="").filter(
        recorded_at__isnull=False, disqualified=False, game__fixed_moves__gt=0
    )
    teams, results = defaultdict(list), []
    for game_id, *member in played.values_list("game", "pk", "game__score", "adjustment", "team"):
        teams[game_id].append(member)
    for game_id, members in teams.items():
        first, score, adjustment, team = min(members)
        results.append(
            TeamResult(
                id=first,
                challenge=challenge,
                game_id=game_id,
                score=max(0, score + adjustment),
                is_ranked=team == "people" and len(members) > 1,
            )
        )
    TeamResult.objects.bulk_create(results, batch_size=2000)
    rows = ((result.id, result.score, result.is_ranked) for result in results)
    TeamCount.objects.bulk_create(ties(TeamCount, challenge, rows))


def derive(apps, schema_editor):
    for table in apps.get_model("leaderboards", "PeriodTable").objects.all():
        table.standings.update(edition=table.built)
    for challenge in apps.get_model("leaderboards", "Challenge").objects.all():
        count_scores(apps, challenge)
        if not challenge.voided:
            list_teams(apps, challenge)


def forget(apps, schema_editor):
    apps.get_model("leaderboards", "Standing").objects.exclude(edition=F("table__built")).delete()
    apps.get_model("leaderboards", "TeamResult").objects.all().delete()
    apps.get_model("leaderboards", "TeamCount").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0004_large_fields")]

    operations = [migrations.RunPython(derive, forget)]
