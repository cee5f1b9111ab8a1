from datetime import timedelta
from io import BytesIO

from django.core.files.base import ContentFile

from museum.images import PublicImage, add_picture, files, thumbnail_of, upkeep
from museum.models import Museum
from tests.support.collection import add_painting, image_bytes


def test_pictures_are_stored_served_repaired_and_swept_on_s3(db, client, settings, monkeypatch, s3):
    options = {"bucket_name": s3.bucket, "endpoint_url": s3.url, "file_overwrite": False}
    options |= {"access_key": "test", "secret_key": "test", "region_name": "us-east-1"}
    backend = {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options}
    settings.STORAGES = settings.STORAGES | {"default": backend}
    content = image_bytes(size=(500, 300))
    picture = add_picture(ContentFile(content))
    in_use = s3.names()
    assert add_picture(ContentFile(content)) == picture and s3.names() == in_use
    assert files.read(picture.original) == content

    url = PublicImage(add_painting(picture=picture), Museum.load()).url(400)
    served = client.get(url).content
    files.write(f"{files.renditions_folder(picture.digest)}/400.webp", BytesIO(b"damaged"))
    assert thumbnail_of(picture).width == 400
    files.remove_folder(files.RENDITIONS)
    assert client.get(url).content == served

    add_picture(ContentFile(image_bytes()))
    monkeypatch.setattr(upkeep, "GRACE", timedelta(minutes=-1))
    upkeep.sweep_pictures("", lambda done, total: None)
    assert s3.names() == in_use
