"""Who may read and who may edit each definition's reports."""

from collections.abc import Collection
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal, NamedTuple

import yaml
from pydantic import TypeAdapter, ValidationError

from schemas.base import Model
from schemas.errors import UsageError, first_line
from schemas.source import Columns


class Grant(Model):
    users: Columns = []
    """Names or patterns such as *@example.com, in any case."""
    groups: Columns = []
    tokens: Columns = []
    """The SHA-256 of each bearer token."""
    role: Literal["reader", "editor"] = "reader"
    definitions: Columns = ["*"]
    """Names or patterns."""

    def covers(self, definition: str) -> bool:
        return any(fnmatchcase(definition, pattern) for pattern in self.definitions)

    def is_for(self, user: str, groups: Collection[str]) -> bool:
        named = any(fnmatchcase(user.lower(), pattern.lower()) for pattern in self.users)
        return named or any(group in groups for group in self.groups)


class User(NamedTuple):
    name: str
    grants: list[Grant]

    @property
    def reads_all(self) -> bool:
        return any("*" in grant.definitions for grant in self.grants)

    def may_read(self, definition: str) -> bool:
        return any(grant.covers(definition) for grant in self.grants)

    def may_edit(self, definition: str) -> bool:
        return any(grant.role == "editor" and grant.covers(definition) for grant in self.grants)


def load_grants(path: Path | None) -> list[Grant]:
    """With no file, everyone who has signed in may read."""
    if path is None:
        return [Grant(users=["*"])]
    try:
        return TypeAdapter(list[Grant]).validate_python(yaml.safe_load(path.read_bytes()))
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}".lstrip(": ") for e in error.errors())
        raise UsageError(f"{path} must be a list of grants. {'. '.join(problems)}.") from None
    except (OSError, yaml.YAMLError) as error:
        raise UsageError(f"Cannot read TIEOUT_PORTAL_ACCESS, {path}: {first_line(error)}") from None
