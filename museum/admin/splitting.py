"""The screen on which a curator splits joint names into makers, or leaves them as they are."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from museum import joint_names
from museum.admin.base import require
from museum.admin.display import list_url, log_paintings
from museum.admin.makers import MakersField, makers_of
from museum.admin.rows import Row
from museum.changes import changing_collection
from museum.importing.records import RecordMaker
from museum.maker_edits import artists_meant, name_and_dates
from museum.models import Artist
from museum.models.makers import byline
from museum.text import number_in

if TYPE_CHECKING:
    from museum.admin.artists import ArtistAdmin

NAMES_AT_ONCE = 25


class SplitForm(forms.Form):
    """For one name."""

    makers = MakersField(label="")

    def __init__(self, artist: Artist, data: Any = None) -> None:
        proposed = joint_names.proposed_makers(artist.name, artist.dates)
        rows = [_row(maker) for maker in proposed] or [[artist.name_with_dates, "", ""]]
        super().__init__(data, prefix=str(artist.pk), initial={"makers": rows})
        self.artist = artist
        self.ticked = bool(data) and str(artist.pk) in data.getlist("ticked")

    def clean_makers(self) -> list[Row]:
        rows: list[Row] = self.cleaned_data["makers"] or []
        if not rows or (len(rows) == 1 and artists_meant(rows[0][0]) == [self.artist]):
            raise forms.ValidationError(_("Give the makers that this name stands for, or leave it as it is."))
        return rows


def _row(maker: RecordMaker) -> Row:
    """With the museum's own spelling and dates, if it has the artist."""
    dated = f"{maker.name}, {maker.dates}"
    text = dated if name_and_dates(dated) == (maker.name, maker.dates) else maker.name
    known = artists_meant(text)
    return [known[0].name_with_dates if len(known) == 1 and known[0].dates else text, maker.qualifier, maker.role]


def split_names(screen: "ArtistAdmin", request: HttpRequest) -> HttpResponse:
    """It offers the artists whose ids are in the address, or else those that the museum takes for joint names."""
    require(screen.has_split_permission(request))
    if request.method == "POST":
        return _decide(screen, request)
    asked = _ids(request.GET.getlist("id"))
    artists = Artist.objects.filter(pk__in=asked) if asked else joint_names.joint_names()
    page = Paginator(artists, NAMES_AT_ONCE).get_page(request.GET.get("page"))
    return _page(screen, request, [SplitForm(artist) for artist in page], page=page)


def _decide(screen: "ArtistAdmin", request: HttpRequest) -> HttpResponse:
    sent = request.POST
    chosen = set(_ids(sent.getlist("shown" if "split_all" in sent else "ticked")))
    # Locked, so that of two requests that come together the second finds the work done.
    locked = Artist.objects.filter(pk__in=_ids(sent.getlist("shown"))).select_for_update()
    shown = [SplitForm(artist, sent) for artist in locked if artist.name == sent.get(f"{artist.pk}-name")]
    wanted = [form for form in shown if form.artist.pk in chosen]
    if not chosen:
        messages.warning(request, _("Tick at least one name."))
        return _page(screen, request, shown)
    if "leave" in sent:
        _leave(screen, request, wanted)
    elif refused := [form for form in wanted if not form.is_valid()]:
        return _page(screen, request, shown, refused=refused)
    else:
        _split(screen, request, wanted)
    if len(wanted) < len(chosen):
        messages.warning(request, _("Names that were split, renamed or deleted meanwhile have been passed over."))
    is_done = "id" in request.GET or not joint_names.joint_names().exists()
    return redirect(list_url(Artist) if is_done else request.get_full_path())


def _leave(screen: "ArtistAdmin", request: HttpRequest, wanted: Sequence[SplitForm]) -> None:
    for form in wanted:
        screen.log_change(request, form.artist, _("Left as one name."))
    if count := Artist.objects.filter(pk__in=[form.artist.pk for form in wanted]).update(kept_whole=True):
        messages.success(request, ngettext("Left %d name as it is.", "Left %d names as they are.", count) % count)


def _split(screen: "ArtistAdmin", request: HttpRequest, wanted: Sequence[SplitForm]) -> None:
    with changing_collection():
        for form in wanted:
            makers = makers_of(form.cleaned_data["makers"])
            message = _("Split “%(name)s” into: %(makers)s.") % {"name": form.artist, "makers": byline(makers)}
            for artist in {maker.artist for maker in makers}:
                screen.log_change(request, artist, message)
            log_paintings(request, joint_names.split(form.artist, makers), message)
    if count := len(wanted):
        messages.success(request, ngettext("Split %d name.", "Split %d names.", count) % count)


def _page(screen: "ArtistAdmin", request: HttpRequest, shown: Sequence[SplitForm], **context: Any) -> HttpResponse:
    screen.annotate_page([form.artist for form in shown])
    names = [(form, screen.name_and_picture(form.artist), screen.paintings_link(form.artist)) for form in shown]
    media = MakersField.widget().media
    return screen.page(request, "admin/museum/split.html", title=_("Split names"), names=names, media=media, **context)


def _ids(texts: Sequence[str]) -> list[int]:
    return list(filter(None, map(number_in, texts)))
