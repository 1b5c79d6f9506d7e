class RefusalError(Exception):
    """What was asked cannot be done. The message is shown to the person who asked, so it names the cause."""


class EditConflictError(RefusalError):
    """Someone else saved this text first."""

    def __init__(self, theirs: str, version: int) -> None:
        super().__init__(
            "This was changed elsewhere while you wrote. Yours is still in the box; save again to keep it."
        )
        self.theirs = theirs
        self.version = version
