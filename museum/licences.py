"""What a rights text means: whether it claims copyright, and the standard address that IIIF wants for it."""

import re
from functools import lru_cache

from museum.text import fold

_COMMONS = "http://creativecommons.org"
_ADDRESS = re.compile(
    r"https?://(?:www\.)?(creativecommons\.org/(?:licenses|publicdomain)/[a-z-]+/\d\.\d(?:/[a-z]{2,3}(?=/|$))?"
    r"|rightsstatements\.org/(?:vocab|page)/[A-Za-z-]+/\d\.\d)(?:/[\w.?=-]*)?"
)
_LICENCE = re.compile(r"cc (by(?: nc)?(?: sa| nd)?) (\d) (\d)(?: international)?")
_DEDICATIONS = {
    "cc0": f"{_COMMONS}/publicdomain/zero/1.0/",
    "cc0 1 0": f"{_COMMONS}/publicdomain/zero/1.0/",
    "public domain": f"{_COMMONS}/publicdomain/mark/1.0/",
}


def _any_of(wordings: str) -> re.Pattern[str]:
    """For folded text. A wording that ends in * may go on, and scripts without spaces have no edges to their words."""
    patterns = (
        fold(wording)
        if re.search("[\u2e80-\ud7ff]", wording)
        else rf"\b{fold(wording)}" + (r"\w*" if "*" in wording else r"\b")
        for wording in sorted(wordings.split(","), key=lambda wording: -len(fold(wording)))
    )
    return re.compile("|".join(patterns))


# These hold a word of the next list, and claim nothing.
_FREE = _any_of(
    """known restrictions under copyright, no copyright restrictions, free of copyright restrictions,
    no copyright, no known copyright, not in copyright, not under copyright, not copyrighted, out of copyright,
    copyright free, free of copyright, free of known copyright, free from copyright, copyright expired,
    copyright has expired, copyright on this work has expired, copyright in this work has expired,
    expired copyright, copyright none, copyright status public domain, copyright public domain,
    not protected by copyright, not subject to copyright, without copyright, no rights reserved, not restricted,
    no longer in copyright, no longer protected, not protected, libre de droit d'auteur, libre de droits d'auteur,
    sans droit d'auteur, non protégé*, auteursrechtvrij, kein Urheberrecht*, ingen ophavsret, ingen opphavsrett,
    nicht urheberrechtlich geschützt, urheberrechtsfrei, Urheberrecht abgelaufen,
    Urheberrecht erloschen, Urheberrechtsschutz abgelaufen, geen auteursrecht*, vrij van auteursrecht*,
    auteursrecht verlopen, sin derechos de autor, libre de derechos de autor, sem direitos autorais, ingen upphovsrätt,
    fri af ophavsret, brak praw autorskich, 著作権なし, 著作権切れ, 著作権保護期間満了"""
)
_CLAIM = _any_of(
    """copyright*, copr, rights reserved, restricted, protected, permission required, with permission, by permission,
    used by permission, orphan work, estate of, not public domain, not in the public domain, not in public domain,
    non public domain, not open access, rights managed, rightsstatements org vocab inc, rightsstatements org page inc,
    rightsstatements org vocab cne, rightsstatements org page cne, rightsstatements org vocab und,
    rightsstatements org page und, europeana eu rights rr, inc edu, inc nc, inc ruu, inc ow eu,
    artist's estate, courtesy of the artist, fair use, educational use only, not for reproduction, do not reproduce,
    no reproduction, for permission, succession, Nachlass, beim Künstler, bei der Künstlerin, erven,
    artists rights society, ARS, VAGA, DACS, ADAGP, Bild-Kunst, Pictoright, SABAM, SIAE, VEGAP, ProLitteris, Bildrecht,
    Bildupphovsrätt, BONO, VISDA, Kuvasto, droits réservés, droit d'auteur, droits d'auteur, sous droits, protégé*,
    pas dans le domaine public, hors domaine public, Urheberrecht*, Rechte vorbehalten, geschützt, nicht gemeinfrei,
    auteursrecht*, rechten voorbehouden, geen publiek domein, derechos reservados, derechos de autor, protegid*,
    no es de dominio público, diritti riservati, diritto d'autore, diritti d'autore, protett*, direitos reservados,
    direitos autorais, direitos de autor, upphovsrätt*, ophavsret*, opphavsrett*, rättigheter förbehållna,
    tekijänoikeu*, prawa zastrzeżone, prawa autorskie, prawem autorskim, práva vyhrazena, autorská práva,
    права защищены, авторское право, авторским правом, авторские права, jog fenntartva,
    πνευματικά δικαιώματα, 著作権, 版权, 版權, 저작권"""
)
# A whole statement that names only who holds the rights.
_HOLDER = re.compile(r"inc|(the )?(artist|estate)( s (family|heirs))?|l artiste|kunstler(in)?|kunstenaar")
# Beside words that free a work, these take nothing back.
_ASIDE = _any_of("copyright information, copyright term, copyright law*, copyright status, copyright questions")
_SIGN = re.compile(r"[©Ⓒⓒ]|(?<!\w)\([cC]\)")
_GRANT = re.compile(r"\b(cc ?by|cc ?0|cc zero|creative ?commons)\b")


@lru_cache(maxsize=1024)
def is_copyright(rights: str) -> bool:
    """Whether a rights text says that somebody holds rights which no open licence grants."""
    return any(map(_claims, re.split(r"[;|\n]", rights)))


def _claims(statement: str) -> bool:
    """The words "© The Museum, CC BY" grant a licence. In "© The artist; photograph CC BY", the work has none."""
    words, is_freed = _FREE.subn("", fold(statement))
    if is_freed or "public domain" in words:
        words = _ASIDE.sub("", words)
    claimed = _HOLDER.fullmatch(words) or _SIGN.search(statement) or _CLAIM.search(words)
    return bool(claimed) and not _GRANT.search(words)


def licence_address(rights: str) -> str:
    """Empty unless the whole text is one known statement: "not public domain" must not grant anything."""
    if address := _ADDRESS.fullmatch(rights.strip()):
        return f"http://{address[1].replace('/page/', '/vocab/')}/"
    if "?" in rights:
        return ""
    if licence := _LICENCE.fullmatch(fold(rights)):
        return f"{_COMMONS}/licenses/{licence[1].replace(' ', '-')}/{licence[2]}.{licence[3]}/"
    return _DEDICATIONS.get(fold(rights), "")
