from collections import Counter

from django.apps import apps


def test_no_model_hides_another_in_the_shell():
    """`fiweb shell` imports every model by its bare name, and scripts rely on that."""
    names = Counter(model.__name__ for model in apps.get_models())
    assert [name for name, count in names.items() if count > 1] == ["LogEntry"]  # and the admin's
