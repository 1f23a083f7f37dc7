import pytest
from django.template import Context, Template, TemplateSyntaxError
from django.utils import translation
from django.utils.safestring import mark_safe


class Counted:
    shown = 0

    def __str__(self):
        self.shown += 1
        return "counted"


def render(template, **values):
    return template.render(Context(values))


def test_a_body_is_rendered_once_for_each_value():
    template = Template("{% remember a=thing b=number %}{{ a }} {{ b }}{% endremember %}")
    thing = Counted()
    texts = [render(template, thing=thing, number=number) for number in (1, 2, 1, True)]
    assert texts == ["counted 1", "counted 2", "counted 1", "counted True"]
    assert thing.shown == 3


def test_a_body_sees_only_the_values_that_it_is_remembered_by():
    template = Template("{% remember a=1 %}[{{ a }}{{ secret }}]{% endremember %}")
    assert render(template, secret="seed") == "[1]"


def test_each_language_has_its_own_text():
    template = Template('{% remember %}{% translate "Rules" %}{% endremember %}')
    with translation.override("fi"):
        assert render(template) == "Säännöt"
    assert render(template) == "Rules"


def test_text_stays_text_after_the_same_was_given_as_html():
    template = Template("{% remember a=text %}{{ a }}{% endremember %}")
    assert render(template, text=mark_safe("<b>")) == "<b>"
    assert render(template, text="<b>") == "&lt;b&gt;"


def test_a_value_needs_a_name():
    with pytest.raises(TemplateSyntaxError, match="name=value, not cards"):
        Template("{% remember cards %}{% endremember %}")
