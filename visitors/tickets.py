"""The ticket that carries a visitor's ratings, and never their account, to another device."""

from visitors.models import Ticket, Visitor
from visitors.tokens import derived_token, digest_of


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
