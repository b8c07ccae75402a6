"""Why a request is refused."""


class Problem(Exception):
    def __init__(self, status: int, kind: str, **details: object) -> None:
        """`kind` names its message in the portal's words, and `details` fill it."""
        self.status, self.kind, self.details = status, kind, details
