"""The keys to a visitor, stored only as hashes. A token is a device's or a program's; a ticket gives a device one."""

import hashlib
import re
import secrets
from base64 import urlsafe_b64encode

from django.db import IntegrityError, transaction
from django.utils.crypto import salted_hmac

from visitors.models import EndedToken, Ticket, Visitor, VisitorToken

_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_token(text: str) -> bool:
    return bool(_TOKEN.fullmatch(text))


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def admit(token: str, model_version: str = "") -> Visitor:
    """The token's visitor, created if need be. Two requests racing with one token get the same visitor."""
    try:
        with transaction.atomic():
            visitor = Visitor.objects.create(model_version=model_version)
            VisitorToken.objects.create(digest=digest_of(token), visitor=visitor)
    except IntegrityError:
        return Visitor.objects.get(tokens=digest_of(token))
    return visitor


def derived_token(purpose: str, source: str) -> str:
    """Always the same for one source, and not to be guessed from it."""
    return urlsafe_b64encode(salted_hmac(purpose, source, algorithm="sha256").digest()).decode().rstrip("=")


def issue_token(visitor: Visitor, occasion: str, *, signed_in: bool) -> str:
    """A key to the visitor for a device that signed in, or else used a ticket. One occasion gives one key."""
    token = derived_token("device", f"{visitor.pk} {signed_in} {occasion}")
    visitor.tokens.get_or_create(digest=digest_of(token), signed_in=signed_in, by_ticket=not signed_in)
    return token


def revoke_token(token: str) -> None:
    VisitorToken.objects.filter(digest=digest_of(token)).delete()


def end_token(token: str) -> None:
    """Keep it from being taken for a newcomer's. A daily job forgets it once no cookie can hold it as one."""
    EndedToken.objects.get_or_create(digest=digest_of(token))


def issue_ticket(visitor: Visitor, token: str) -> Ticket:
    """In place of any that they had. `token` is that of the device that asks."""
    Ticket.objects.filter(visitor=visitor).delete()
    ticket = Ticket(visitor=visitor)
    ticket.digest = digest_of(_secret(ticket, token))
    ticket.save()
    return ticket


def secret_of(ticket: Ticket | None, token: str) -> str:
    """Empty unless the device with this token made the ticket: no other can work out its link again."""
    return secret if ticket and digest_of(secret := _secret(ticket, token)) == ticket.digest else ""


def shut_out_others(visitor: Visitor, keeping: str = "") -> None:
    """End the ticket, and every token but the one given."""
    Ticket.objects.filter(visitor=visitor).delete()
    visitor.tokens.exclude(digest=digest_of(keeping)).delete()


def _secret(ticket: Ticket, token: str) -> str:
    return derived_token("ticket", f"{token} {ticket.number}")
