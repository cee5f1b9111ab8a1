import re

from tests.support.processes import CHECKOUT


def test_the_manual_lists_every_setting_and_no_other():
    def names_in(path):
        return set(re.findall(r"\b(?:ENFILADE_[A-Z0-9_]+|DATABASE_URL|REDIS_URL)", (CHECKOUT / path).read_text()))

    assert names_in("docs/operators.md") == names_in("enfilade/settings.py")
