"""Hands a message to Apprise, and keeps the address out of every log and error."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

from apprise import Apprise, AppriseAsset, NotifyFormat, NotifyType

from schemas.errors import ServiceError, UsageError
from tieout.digest.message import Message

_SECONDS = 60


def deliver(variable: str, message: Message) -> None:
    if not (url := os.environ.get(variable, "").strip()):
        raise UsageError(f"Set {variable} in the environment.")
    # Without an image's address, messages show no icon from Apprise's site.
    asset = AppriseAsset(app_id="Tieout", app_desc="Tieout", image_url_mask="", image_url_logo="")
    with _unlogged():
        if (service := Apprise.instantiate(url, asset=asset)) is None:
            raise UsageError(f"Set {variable} to one Apprise URL, such as mailtos://… or slack://….")
        # Apprise turns HTML into each chat's Markdown, but would drop its links from plain text.
        is_plain = service.resolve_format() == NotifyFormat.TEXT
        sent = Apprise(service, asset=asset).notify(
            body=message.text if is_plain else message.html,
            body_format=NotifyFormat.TEXT if is_plain else NotifyFormat.HTML,
            title=message.title,
            notify_type=NotifyType.WARNING if message.alarming else NotifyType.INFO,
            timeout=_SECONDS,
        )
    if not sent:
        raise ServiceError(
            f'{service.service_name} did not take it. See why with: apprise -vv -b test "${variable}"'
        )


@contextmanager
def _unlogged() -> Iterator[None]:
    """Apprise and its HTTP client log the paths that they call, and a webhook's path is its secret."""
    before = logging.root.manager.disable
    logging.disable()
    try:
        yield
    finally:
        logging.disable(before)
