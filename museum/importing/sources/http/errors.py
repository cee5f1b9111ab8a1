from collections.abc import Iterator
from contextlib import contextmanager

from museum.importing.records import ImageUnavailable, ImportRefused


class RemoteError(ImageUnavailable):
    """An address that could not be read. The message is for the curator."""

    def __init__(
        self, message: str, status: int | None = None, *, hostwide: bool = False, blocked: bool = False
    ) -> None:
        super().__init__(message)
        self.status = status
        # The trouble lies with the host, and not with this address.
        self.hostwide = hostwide
        # The host turns us away, or has failed so often that it is no longer asked.
        self.blocked = blocked


@contextmanager
def stopping_the_import() -> Iterator[None]:
    """For an address without which an import cannot go on."""
    try:
        yield
    except RemoteError as error:
        raise ImportRefused(str(error)) from error
