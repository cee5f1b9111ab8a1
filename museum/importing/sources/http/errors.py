from dataclasses import dataclass

from museum.importing.records import ImageUnavailable


@dataclass(eq=False)
class RemoteError(ImageUnavailable):
    """An address that could not be read. The message is for the curator."""

    message: str
    status: int | None = None
    # The trouble lies with the host, and not with this address.
    hostwide: bool = False
    # The host refuses programs like this one, or has failed so often that it is suspended.
    blocked: bool = False

    def __str__(self) -> str:
        return self.message


@dataclass(eq=False)
class FailedAttempt(RemoteError):
    """A request that was made and failed, with how often to try in all and how many seconds the host wants between."""

    attempts: int = 1
    pause: float = 0
