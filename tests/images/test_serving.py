from museum.images import PublicImage
from museum.models import Museum
from tests.support.collection import add_painting


def test_a_hung_painting_is_served(db, client):
    image = PublicImage(add_painting(artist="A", size=(2000, 900)), Museum.load())
    for url in image.url(300), image.url(1100), image.jpeg_url, image.zoom["Image"]["Url"] + "11/1_1.jpg":
        assert client.get(url).status_code == 200
