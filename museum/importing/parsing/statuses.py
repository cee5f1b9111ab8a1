"""How catalogues say whether a record is for the public: the headings, and the words under them."""

import re
from enum import Enum, auto

from museum.text import fold


class ColumnKind(Enum):
    """What a column's heading asks, which settles what "yes" means under it."""

    PUBLIC = auto()  # Is it public?
    HIDDEN = auto()  # Is it hidden?
    STATUS = auto()  # Which status has it?
    # Notes, of which only a request such as "do not publish" counts.
    REMARK = auto()


def _terms(text: str) -> set[str]:
    return {fold(term) for term in text.split(",")}


_TO_PUBLISH = _terms(
    """publish, publier, diffuser, veröffentlichen, publizieren, publiceren, publicar, pubblicare, publicera,
    publiceras, publikować, zveřejnit, публиковать"""
)
_PUBLIC = _TO_PUBLISH | _terms(
    """public, published, publishable, publicly, discoverable, visible, online, on line, web, website, internet, live,
    publique, publié, publiée, publiable, en ligne, diffusable, öffentlich, oeffentlich, veröffentlicht,
    veroeffentlicht, publiziert, sichtbar, freigegeben, openbaar, publiek, gepubliceerd,
    zichtbaar, público, pública, publicado, publicada, en línea, visível, pubblico, pubblica,
    pubblicato, pubblicata, visibile, offentlig, publicerad, publiceret, publisert, synlig, julkinen,
    julkaistu, publiczny, publiczne, opublikowany, opublikowane, widoczny, veřejné, veřejný, publikováno, nyilvános,
    опубликовано, опубликован, публичный, опубліковано, δημόσιο, yayında, منشور,
    公開, 公开, 공개"""
)
_DRAFT = _terms(
    """draft, private, hidden, hide, unpublished, nonpublic, invisible, offline, unlisted, restricted, restriction,
    restrictions, confidential, internal, suppress, suppressed, embargo, embargoed, brouillon, privé, privée, masqué,
    masquée, caché, cachée, confidentiel, interne, hors ligne, entwurf, privat, versteckt, verborgen, unsichtbar,
    unveröffentlicht, nichtöffentlich, gesperrt, vertraulich, intern, concept, onzichtbaar, ongepubliceerd, borrador,
    privado, privada, oculto, oculta, rascunho, bozza, privato, privata, nascosto, nascosta, riservato, utkast, kladde,
    dold, skjult, luonnos, yksityinen, szkic, prywatny, prywatne, ukryty, soukromé, черновик, скрыто, скрыт, приватный,
    чернетка, taslak, gizli, 非公開, 下書き, 草稿, 私密, 隐藏, 不公开, 비공개"""
)
_WITHDRAWN = _terms(
    """withdrawn, deaccession, deaccessioned, deleted, removed, archived, trash, trashed, retiré, retirée, supprimé,
    zurückgezogen, gelöscht, teruggetrokken, ingetrokken, verwijderd, retirado, retirada, eliminado, ritirato,
    ritirata, disposal, disposed"""
)
_HIDING = _DRAFT | _WITHDRAWN | _terms("exclude, excluded, sensitive, sperrvermerk")
_STATUS = _terms(
    """status, visibility, access, privacy, publication, publishing, workflow, moderation, statut, visibilité, accès,
    diffusion, sichtbarkeit, freigabe, veröffentlichung, zugang, zugriff, zichtbaarheid, toegang, publicatie, estado,
    visibilidad, acceso, publicación, visibilidade, acesso, stato, visibilità, accesso, pubblicazione, synlighet,
    näkyvyys, widoczność, статус, видимость, доступ, κατάσταση, durum, ステータス, 状态, 狀態, 상태"""
)
# Alone, these are as often about something else: a print's state, or hanging in a room.
_VAGUE = _terms(
    """state, état, show, shown, display, active, enabled, approved, anzeigen, zeigen, tonen, afficher, mostrar,
    показывать"""
)
# Alone, these as often head addresses or prose.
_THE_WEB = _terms("web, website, internet, online")
_OFTEN_TEXT = _THE_WEB | {"concept"}
_TO_SHOW = _VAGUE | _terms("put, appear, include, use, used, allow, allowed, consent, permission, suitable")
_FILLER_WORDS = _terms(
    """is, o, dc, dcterms, schema, wp, post, record, item, object, artwork, entry, page, creative, work, meta, metadata,
    sys, settings, flags, flag, level, rights, to, on, in, at, for, from, the, do, can, be, ok, only, y, n, yes, site,
    view, accessible, adm, password, de, du, la, sur, le, en, ligne, línea, im, auf, op, sul, di, nel, el, na,
    ready, include, included, export, make, share, keep, cleared, permission, permissions, may, we, curator, culturally,
    discovery, acf, custom, fields, properties, options, à, für, на, сайте, 是否, フラグ, 여부"""
)
_EMBARGO = _terms("embargo, embargoed, hidden, deaccession, deaccessioned, disposal, disposed, withdrawn")
_SECRET = _terms("confidential, confidentiel, confidentielle, vertraulich, vertrouwelijk, confidencial, embargoed")
_WHEN = _terms("date, until, till, end, ends, expiry")
# Under these, "private", "removed" or "unpublished" is said of something other than the record.
_OTHER_SUBJECTS = _terms(
    """owner, ownership, collection, location, provenance, lender, loan, condition, conservation, frame, varnish,
    signature, inscription, literature, bibliography, propriétaire, localisation, eigentümer, besitz, sammlung,
    standort, eigenaar, collectie, propietario, colección, proprietà, collezione"""
)
# These as often head the books that show a work, or the year in which it was acquired.
_CITING = _terms("published, publication, zugang")
_REMARKS = _terms("note, notes, remark, remarks, comment, comments, remarques, bemerkung, bemerkungen, notiz, notas")
_DO_NOT_PUBLISH = re.compile(
    r"\b((do not|don t|dont|never) publish|not for (publication|the web|web)|ne pas (publier|diffuser)"
    r"|nicht veroffentlichen|niet publiceren|no publicar|non pubblicare)\b"
)
_NOT = _terms("not, no, non, never, dont, pas, ne, nicht, kein, niet, não, ej, inte, ikke, nie, не")
_YES = _terms(
    """1, 1.0, true, t, yes, y, x, on, checked, oui, vrai, ja, j, wahr, waar, sí, sim, vero, verdadero, verdadeiro,
    tak, prawda, ano, igen, kyllä, sant, evet, да, так, истина, ναι, نعم, はい, 是, 예"""
)
_NO = _terms(
    """0, 0.0, false, f, no, n, off, none, unchecked, non, faux, nein, falsch, nee, onwaar, não, falso, nej, nei, nie,
    fałsz, ne, nem, ei, falskt, hayır, нет, ні, ложь, όχι, لا, いいえ, 否, 아니요"""
)
# A "Status" is as often where a work is kept, how it is held or its condition, which hides no record.
_WHEREABOUTS = _terms(
    """not on view, off view, not on display, in store, in storage, storage, stored, on loan, loan, on tour,
    in conservation, accessioned, accessioned object, permanent collection, collection, available, for sale,
    not for sale, sold, exposé, non exposé, en réserve, en dépôt, en prêt, ausgestellt, nicht ausgestellt, depot,
    im depot, leihgabe, op zaal, in depot, bruikleen, expuesto, no expuesto, esposto, non esposto, in deposito,
    long term loan, gift, promised gift, bequest, purchase, reserved, checked out, donated, gifted, ok, excellent, good,
    fair, poor, bon, moyen, mauvais, bueno, regular, malo, ottimo, buono, discreto, cattivo, compra, donación, legado,
    dépôt"""
)
_UNRESTRICTED = _terms(
    """unrestricted, no restrictions, no known restrictions, no known copyright restrictions, public domain, cc0,
    open access, free access"""
)
_CHOICE = re.compile(r"\w{4} ?/ ?\w{4}|\bor\b")
_TICKS = {"✓", "✔", "✔️", "☑", "✅"}
# These answer any of the headings, but are not headings themselves.
_STATUS_OF_WORD = (
    dict.fromkeys(_PUBLIC, "hung")
    | dict.fromkeys(
        _terms(
            """hung, open, open access, public access, accessible to public, unrestricted, everyone, active, enabled,
            show, shown, on view, on display"""
        ),
        "hung",
    )
    | dict.fromkeys(
        _DRAFT
        | _terms(
            """pending, pending review, in review, in progress, future, scheduled, auto draft, inactive,
            disabled, closed, staff only, internal only, internal use only, restricted access, do not publish"""
        ),
        "draft",
    )
    | dict.fromkeys(_WITHDRAWN, "withdrawn")
)
_HEADING_WORDS = _PUBLIC | _HIDING | _STATUS | _VAGUE | _FILLER_WORDS | _NOT


def kind_of_heading(heading: str) -> ColumnKind | None:
    """Every word must be about publishing, so that "Public domain" and "Copyright status" are not taken for it."""
    words = _words(heading)
    return _kind_of_words(words - _WHEN if words & _EMBARGO else words, offers_choice=bool(_CHOICE.search(heading)))


def kind_of_sentence(heading: str) -> ColumnKind | None:
    """For a heading in somebody's own words, such as "Lender lets us publish"."""
    words = _words(heading)
    is_about_publishing = words & _TO_PUBLISH or (words & _TO_SHOW and words & _THE_WEB)
    return _kind_of_words(words & _HEADING_WORDS) if is_about_publishing else None


def _kind_of_words(words: set[str], *, offers_choice: bool = False) -> ColumnKind | None:
    is_other_status = words & {"rights", "view", "permission", "permissions"} and words <= _FILLER_WORDS | {"status"}
    is_about_customs = "export" in words and not words & _PUBLIC and not words & {"exclude", "hide"}
    if is_other_status or is_about_customs or not words <= _HEADING_WORDS:
        return None
    # "Yes/No" and EMu's "PublishWebNoPassword" deny nothing.
    denied = bool(words & _NOT) and not words & {"yes", "password"}
    if words & _HIDING:
        # "Public/Private" is a choice, but "Hide from public" asks whether to hide.
        undenied = ColumnKind.STATUS if words & _PUBLIC and offers_choice else ColumnKind.HIDDEN
        return ColumnKind.PUBLIC if denied else undenied
    if words & (_PUBLIC | {"ligne", "linea"}):
        return ColumnKind.HIDDEN if denied else ColumnKind.PUBLIC
    if "privacy" in words:
        return ColumnKind.HIDDEN
    return None if not words & _STATUS else ColumnKind.HIDDEN if denied else ColumnKind.STATUS


def is_vague(heading: str) -> bool:
    words = _words(heading)
    return bool(words & _VAGUE) and words <= _VAGUE | _FILLER_WORDS - {"on", "view"}


def may_hold_text(heading: str) -> bool:
    return _words(heading) - _FILLER_WORDS <= _OFTEN_TEXT


def may_cite(heading: str) -> bool:
    return _words(heading) - _FILLER_WORDS <= _CITING


def names_other_subject(heading: str) -> bool:
    words = _words(heading)
    return bool(words & _OTHER_SUBJECTS) and words != {"collection", "status"}


def speaks_of_secrecy(heading: str) -> bool:
    return bool(_words(heading) & _SECRET)


def holds_remarks(heading: str) -> bool:
    return bool(_words(heading) & _REMARKS)


def _words(heading: str) -> set[str]:
    text = fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\([^)]*\)|\[[^\]]*\]", " ", heading[:200])))
    text = re.sub(r"\be ?museum\b", "web", text).replace("don t", "dont").replace("accessno", "accession")
    return {part for word in text.split() for part in _parts(word)}


def _parts(word: str) -> list[str]:
    """ISPUBLIC and Publikationsstatus have no gaps to find their words by."""
    for at in range(1, len(word)) if word not in _HEADING_WORDS else ():
        first, second = word[:at].replace("publikation", "publication"), word[at:]
        for stem in first, first.removesuffix("s"):
            if min(len(stem), len(second)) > 1 and {stem, second} <= _HEADING_WORDS:
                return [stem, second]
    return [word]


def status_named(cell: str) -> str | None:
    """The status that a word such as "private" or "not published" gives under any heading."""
    words = fold(cell[:100]).split()
    if status := _STATUS_OF_WORD.get(" ".join(words)):
        return status
    denies_public = set(words) & _NOT and set(words) & _PUBLIC and set(words) <= _HEADING_WORDS
    return "draft" if denies_public else None


def read_status(cell: str, kind: ColumnKind) -> str | None:
    """A `Painting.Status`, or None where the cell cannot be read."""
    if kind is ColumnKind.REMARK:
        return "draft" if _DO_NOT_PUBLISH.search(fold(cell)) else None
    # A question mark is doubt, which folding would drop.
    if "?" in cell:
        return None
    if fold(cell) in _UNRESTRICTED:
        return "hung"
    if status := status_named(cell):
        # Under "Embargo", "active" does not mean public.
        return None if kind is ColumnKind.HIDDEN and status == "hung" and fold(cell) not in _PUBLIC else status
    if kind is ColumnKind.STATUS and fold(cell) in _WHEREABOUTS:
        return "hung"
    if answer := read_answer(cell):
        # Access writes true as -1, and other systems a deleted record.
        return "draft" if kind is ColumnKind.HIDDEN else None if cell == "-1" and kind is ColumnKind.STATUS else "hung"
    if answer is False:
        return "hung" if kind is ColumnKind.HIDDEN else "draft"
    return None


def read_answer(cell: str) -> bool | None:
    """Yes or no, in any of the languages."""
    key = "" if "?" in cell else fold(cell[:20])
    return True if cell in _TICKS or key in _YES else False if key in _NO else None
