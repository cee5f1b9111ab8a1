"""Files that are neither tables nor images that the museum reads, and what to do with each."""

from pathlib import PurePosixPath

from django.utils.translation import gettext_lazy as _

_ADVICE = {
    "pdf": _("A PDF is not read. Give its pictures as JPEG or TIFF files, or the spreadsheet that it was made from."),
    "psd psb xcf kra procreate afphoto clip": _("An image editor's own file is not read. Export it as JPEG or TIFF."),
    "svg eps ai cdr emf wmf indd": _("A drawing or layout file is not read. Export it as PNG, JPEG or TIFF."),
    "dng raw cr2 cr3 crw nef nrw arw orf raf rw2 pef 3fr fff iiq": _(
        "A camera's raw file is not read. Export it as JPEG or TIFF."
    ),
    "jxl tga pcx pict pct ico exr djvu": _("This kind of image is not read. Convert it to JPEG, PNG or TIFF."),
    "doc docx odt rtf pages": _("A text document is not read. If it holds a table, paste that into a spreadsheet."),
    "ppt pptx odp key": _("A presentation is not read. Give its pictures as JPEG or TIFF files."),
    "numbers": _("A Numbers file is not read. In Numbers, export it to Excel."),
    "mdb accdb fmp12 fp7 sqlite sqlite3 db dbf sql": _("A database is not read. Export its records as CSV or XML."),
    "rar 7z tar gz tgz bz2 xz sit": _("This kind of archive is not opened. Unpack it, or make a zip."),
    "mp4 mov avi mkv webm mp3 wav m4a": _("Sound and video are not imported."),
}
_BY_SUFFIX = {f".{suffix}": advice for suffixes, advice in _ADVICE.items() for suffix in suffixes.split()}


def why_unreadable(name: str) -> str:
    """Empty unless the name's suffix is that of a known format which cannot be imported."""
    return str(_BY_SUFFIX.get(PurePosixPath(name).suffix.lower(), ""))
