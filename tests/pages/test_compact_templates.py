from pathlib import Path

import pytest
from django.template import Context, Engine, loader

TEMPLATES = Path(__file__).parents[2] / "templates"


def rendered(folder, name, source, **context):
    (folder / name).write_text(source)
    engine = Engine(loaders=[("enfilade.web.templates.CompactingLoader", [folder])])
    return engine.get_template(name).render(Context(context))


@pytest.mark.parametrize(("many", "expected"), [(1, "<p>One word <b>more</b></p>"), (3, "<p>One <b>more</b></p>")])
def test_words_stay_apart_and_indentation_goes(tmp_path, many, expected):
    source = "{# A note. #}\n<p>\n  One\n  {% if many < 2 %}\n    word\n  {% endif %}\n  <b>more</b>\n</p>\n"
    assert rendered(tmp_path, "page.html", source, many=many) == expected


def test_a_comparison_inside_a_tag_is_left_alone(tmp_path):
    source = '<h1{% if n > 60 %} class="long"{% endif %}>A</h1>'
    assert rendered(tmp_path, "page.html", source, n=61) == '<h1 class="long">A</h1>'


def test_plain_text_and_variables_keep_their_lines(tmp_path):
    assert rendered(tmp_path, "mail.txt", "One\n\n  two\n") == "One\n\n  two\n"
    assert rendered(tmp_path, "page.html", "<pre>{{ text }}</pre>", text="a\n  b") == "<pre>a\n  b</pre>"


def test_every_template_compiles():
    names = [str(path.relative_to(TEMPLATES)) for path in TEMPLATES.rglob("*.html")]
    assert "visit/base.html" in names
    assert all(loader.get_template(name).origin.name == str(TEMPLATES / name) for name in names)
