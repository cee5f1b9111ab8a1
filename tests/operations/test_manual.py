import re

from tests.support.processes import CHECKOUT


def test_the_manual_lists_every_setting_and_no_other():
    def names_in(path):
        return set(re.findall(r"\b(?:ENFILADE_[A-Z0-9_]+|DATABASE_URL|REDIS_URL)", (CHECKOUT / path).read_text()))

    assert names_in("docs/operators.md") == names_in("enfilade/settings.py")


def test_every_file_that_the_architecture_names_exists():
    named = re.findall(r"`(\w[\w.]*/[\w./]*)`", (CHECKOUT / "docs/architecture.md").read_text())
    assert len(named) > 40
    assert [name for name in named if not (CHECKOUT / name).exists()] == []
