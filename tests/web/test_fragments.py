from itertools import count

import pytest
from django.template import Context, Template
from django.utils import translation
from django.utils.safestring import SafeString

from combat.systems import SYSTEMS


def render(template, **values):
    return template.render(Context({"system": SYSTEMS["3d6"], **values}))


def remembering(names, body):
    return Template(f"{{% load fragments %}}{{% remember {names} %}}{body}{{% endremember %}}")


def test_a_block_is_rendered_once_for_each_value_and_language():
    template = remembering("name", "{{ name }} {{ system.tick }}")
    system = type("Counting", (), {"tick": count(1).__next__})()
    shown = [render(template, system=system, name=name) for name in ("Ana", "Bea", "Ana")]
    with translation.override("es"):
        shown.append(render(template, system=system, name="Ana"))
    assert shown == ["Ana 1", "Bea 2", "Ana 1", "Ana 3"]


def test_a_block_cannot_see_what_is_not_in_its_key():
    template = remembering("name=fighter.name", "{{ name }}{{ fighter.secret }}")
    assert render(template, fighter={"name": "Ana", "secret": "a spy"}) == "Ana"


def test_text_is_never_taken_for_the_same_markup():
    template = remembering("name", "{{ name }}")
    assert render(template, name=SafeString("<b>")) == "<b>"
    assert render(template, name="<b>") == "&lt;b&gt;"


def test_a_value_that_cannot_be_compared_is_refused():
    with pytest.raises(TypeError, match="plain data"):
        render(remembering("thing", ""), thing=object())
