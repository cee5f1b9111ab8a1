"""A source whose records a test gives itself, so that no table has to be read."""

from museum.importing.fields import RECORD_FIELDS
from museum.importing.records import LazyImage, Record, RecordImage, RecordMaker
from museum.importing.writing.undoing import undo
from museum.models import Import, Painting
from tests.support.catalogues import picture, run


class Feed:
    """`feed(work(...), work(...))` imports these records. The fixture `feed` makes one."""

    def __init__(self):
        self.records = []
        # The images that were asked for, by name.
        self.fetched = []

    def __call__(self, *records, options=()):
        self.records = records
        return run("feed", *options)

    def read(self, search, limit):
        return self.records

    def work(self, ref="1", makers=None, images=None, labels=None, **values):
        """A maker is a name or a dict of parts. An image is a name, or a name and a caption."""
        extras = {name: values.pop(name) for name in list(values) if name not in RECORD_FIELDS}
        record = Record(int(ref), ref, **{"title": f"Work {ref}"} | values)
        vars(record).update(extras, label_values=labels or {})
        if makers is not None:
            record.makers = [RecordMaker(**each) if isinstance(each, dict) else RecordMaker(each) for each in makers]
        if images is not None:
            first, *record.further_images = (
                self.image(*([each] if isinstance(each, str) else each)) for each in images
            )
            record.image, record.image_name, record.image_caption = first.image, first.name, first.caption
            record.image_problem = first.problem
        return record

    def image(self, name, caption=None):
        if name.startswith("missing"):
            return RecordImage(None, name, f"{name} was not found.", caption)
        return RecordImage(LazyImage(name, lambda folder: self.fetch(name, folder)), name, caption=caption)

    def fetch(self, name, folder):
        self.fetched.append(name)
        return picture(folder / "image.png", name)


def undo_last():
    undo(Import.objects.filter(state="done").first())


def makers(ref="1"):
    """Each as a name, with its qualifier and its role where it has them."""
    listed = Painting.objects.get(ref=ref).makers
    return [" / ".join(filter(None, [each.artist.name, each.qualifier, each.role])) for each in listed]


def images(ref="1"):
    """Each as its picture's digest and its caption."""
    painting = Painting.objects.get(ref=ref)
    first = [(painting.picture.digest, painting.image_caption)] if painting.picture else []
    return [*first, *painting.further_images.values_list("picture__digest", "caption")]
