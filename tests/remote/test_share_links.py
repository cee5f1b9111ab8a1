"""Addresses of pages that show an image."""

import pytest

from museum.importing.sources.http import RemoteError, download
from museum.importing.sources.http.share_links import direct_address
from tests.support.mock_site import picture


def test_a_page_s_own_picture_is_fetched_and_a_site_s_emblem_is_not(site, tmp_path):
    def showing(name):
        site.serve(name, picture(name))
        return site.serve(f"{name}.html", f'<html>{" " * 9000}<meta property="og:image" content="{name}">'.encode())

    assert download(showing("/a.png"), tmp_path).read_bytes() == picture("/a.png")
    with pytest.raises(RemoteError, match="web page"):
        download(showing("/logo.png"), tmp_path)


@pytest.mark.parametrize(
    ("shared", "ending"),
    [
        ("https://drive.google.com/file/d/a-1/view?usp=sharing", "/download?id=a-1&export=download"),
        ("https://www.dropbox.com/scl/fi/x/a.jpg?rlkey=k&dl=0", "?rlkey=k&dl=1"),
        ("https://commons.wikimedia.org/wiki/File:Jug.jpg", "/wiki/Special:FilePath/Jug.jpg"),
        ("https://example.org/a.jpg?dl=0", "/a.jpg?dl=0"),
    ],
)
def test_a_share_link_becomes_the_file_s_address(shared, ending):
    assert direct_address(shared).endswith(ending)
