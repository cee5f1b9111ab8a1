"""Small XML and JSON exports, and what was read from them."""

WORKS = [("007", "Été", "Ann Lee"), ("008", "Jug", "Tom Hart")]
FLAT_RECORD = "<Obj><ID>{}</ID><Title>{}</Title><Artist>{}</Artist></Obj>"


def written(tmp_path, text, name="t.xml", encoding="utf-8"):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text(text, encoding)
    return tmp_path / name


def labels(source):
    return [(record.ref, record.title, record.artist) for record in source.records]


def makers(record):
    return [(maker.name, maker.qualifier, maker.role) for maker in record.makers]
