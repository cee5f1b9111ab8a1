from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from corridors.embedding.origins import ORIGIN, origins_in


@pytest.mark.parametrize(
    ("typed", "origins"),
    [
        ("www.museum.org", "https://www.museum.org https://museum.org"),
        (" https://Museum.org/visit/?a=b#c ", "https://museum.org https://www.museum.org"),
        ("HTTP://museum.org.uk:80", "http://museum.org.uk http://www.museum.org.uk"),
        ("shop.museum.org:8443/x", "https://shop.museum.org:8443"),
        ("//blog.museum.org.:443", "https://blog.museum.org"),
        ("musée.fr", "https://xn--muse-dpa.fr https://www.xn--muse-dpa.fr"),
        ("kunst.straße.de", "https://kunst.xn--strae-oqa.de"),
        ("http://localhost:3000", "http://localhost:3000"),
        ("localhost:3000", "http://localhost:3000"),
        ("127.0.0.1:8125", "http://127.0.0.1:8125"),
        ("http://intranet/", "http://intranet"),
    ],
)
def test_addresses_as_people_type_them(typed, origins):
    assert origins_in(typed) == origins.split()


@pytest.mark.parametrize(
    "typed",
    [
        *("museum", "", "*", "*.museum.org", "https:", "null", "'self'", "ftp://museum.org", "javascript:alert(1)"),
        *("a.org b.org", "a.org,b.org", "a.org;script-src", "a.org\nX-Other: 1", "ann@museum.org", "a..org", "a_b.org"),
        *("a.org:0", "a.org:99999", "a.org:x", "http://[::1]/", "999.1.1.1", "1.2", "a" * 64 + ".org", "a.org\\b.org"),
    ],
)
def test_anything_else_is_refused(typed):
    with pytest.raises(ValidationError):
        origins_in(typed)


@given(
    st.lists(st.sampled_from(["https://", "www.", "a", ".org", ":", "80", "/", "é", "。", ";"]) | st.text(max_size=2))
)
def test_what_is_accepted_is_safe_in_a_header_and_reads_the_same_again(pieces):
    with suppress(ValidationError):
        for origin in origins_in("".join(pieces)):
            assert ORIGIN.fullmatch(origin) and origin.isascii()
            assert origins_in(origin)[0] == origin
