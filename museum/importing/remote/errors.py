from museum.importing.records import ImageUnavailable


class RemoteError(ImageUnavailable):
    """An address that could not be read. The message is for the curator."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class UnavailableError(RemoteError):
    """The host is down or turns us away, so its other addresses are unlikely to fare better."""
