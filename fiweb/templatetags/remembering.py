"""`{% remember %}`, for the parts of a busy page that few values decide."""

from collections.abc import Hashable
from functools import lru_cache

from django.template import Context, Library, Node, NodeList, TemplateSyntaxError
from django.template.base import FilterExpression, Parser, Template, Token, token_kwargs
from django.utils.translation import get_language

register = Library()

REMEMBERED = 2048  # by each use of the tag, in each process


@register.tag
def remember(parser: Parser, token: Token) -> Node:
    """`{% remember name=value %}…{% endremember %}` renders once for each language and values.

    Its body sees those values and nothing else, so it can't be stale or show one reader another's
    text. The values must be hashable, and the body must not read the clock or the database.
    """
    words = token.split_contents()[1:]
    values = token_kwargs(words, parser)
    if words:
        raise TemplateSyntaxError(f"remember takes name=value, not {words[0]}")
    body = parser.parse(["endremember"])
    parser.delete_first_token()
    return RememberNode(values, body)


class RememberNode(Node):
    def __init__(self, values: dict[str, FilterExpression], body: NodeList) -> None:
        self.nodelist = body
        self._values = values
        self._text = lru_cache(REMEMBERED, typed=True)(self._render_alone)

    def render(self, context: Context) -> str:
        values = [value.resolve(context) for value in self._values.values()]
        return self._text(context.template, get_language(), *values)

    def _render_alone(self, template: Template, language: str, *values: Hashable) -> str:
        context = Context(dict(zip(self._values, values, strict=True)))
        with context.render_context.push_state(template), context.bind_template(template):
            return self.nodelist.render(context)
