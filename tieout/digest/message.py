"""What a digest says, as HTML and as plain text."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from jobs.store.database import Database
from jobs.store.differences import only_peers_moved
from jobs.store.digests import Owed
from jobs.store.reading import one_published, stored_legend
from schemas.digest import Digest
from schemas.flag import SEVERITIES, FlagState
from schemas.report import Report
from schemas.run import RunRecord
from tieout.export.sheet import COLOURS, byline, joined, paragraphs_of
from tieout.page import page_words, period_name, plain
from tieout.templating import TEMPLATES

_MOST_FLAGS, _MOST_REPORTS = 25, 10
# Chat and mail programs make mentions and links even of plain text, but not across a word joiner.
_LIVE = re.compile(r"(?<=@)|(?<=:)(?=//)|(?<=\w\.)(?=[^\W\d]{2})")
_JOINER = "\u2060"


class Item(NamedTuple):
    text: str
    link: str = ""
    note: str = ""
    colour: str = COLOURS["quiet"]


class Section(NamedTuple):
    heading: str
    items: list[Item]
    after: str


class Message(NamedTuple):
    title: str
    """It holds the definition's words, and none from the warehouse."""
    html: str
    text: str
    alarming: bool


def compose(database: Database, digest: Digest, owed: list[Owed], record: RunRecord) -> Message | None:
    """None if there is nothing to say."""
    # A new overview leads, even if some subjects' own periods end later.
    news = sorted(
        _news(database, digest, owed), key=lambda item: not (item.is_overview and 1 in item.versions)
    )
    flags = [(item, flag) for item in news for flag in item.new_flags]
    flags.sort(key=lambda pair: SEVERITIES.index(pair[1].severity))
    if not (flags if digest.send == "flags" else news):
        return None
    latest = one_published(database, news[0].id).report
    language, words = latest.language, page_words(latest.language).digest
    period = period_name(latest.evidence.period, language)
    title = words["title"].format(title=stored_legend(database, latest.legend).title, period=period)
    parts: dict[str, object] = {"language": language}

    def section(name: str, shown: list[Item], count: int) -> None:
        more = words["more"].format(count=count - len(shown)) if count > len(shown) else ""
        parts[name] = shown and Section(words[name], shown, more)

    if flags:
        count = words["flag_counts" if flags[1:] else "flag_count"].format(count=len(flags))
        title = words["flagged"].format(title=title, count=count)
        section("flags", [_flag(database, *pair, period) for pair in flags[:_MOST_FLAGS]], len(flags))
    if digest.send == "run":
        if latest.is_overview:
            _, *paragraphs = (Item(_inert(joined(paragraph))) for paragraph in paragraphs_of(latest))
            parts["overview"] = [_headline(database, news.pop(0), period), *paragraphs]
        section("reports", [_headline(database, item, period) for item in news[:_MOST_REPORTS]], len(news))
        parts["foot"] = Item(words["run"].format(**record.model_dump()), _link("runs", record.id))
    html, text = (TEMPLATES.get_template(f"digest.{kind}").render(parts) for kind in ("html", "txt"))
    return Message(plain(title), html, text.strip(), alarming=bool(flags))


def _news(database: Database, digest: Digest, owed: list[Owed]) -> Iterator[Owed]:
    """Without the flags that are too mild, or that the version before had already raised."""
    wanted = SEVERITIES[: SEVERITIES.index(digest.severity) + 1]
    for item in owed:
        flags = [flag for flag in item.new_flags if flag.severity in wanted]
        if (known := item.versions[0] - 1) and (flags or digest.send == "run"):
            before, now = (one_published(database, item.id, number).report for number in (known, None))
            if only_peers_moved(before, now):
                continue
            flags = [flag for flag in flags if flag.name not in before.raised_flags]
        if flags or digest.send == "run":
            yield item._replace(new_flags=flags)


def _flag(database: Database, item: Owed, flag: FlagState, period: str) -> Item:
    report = one_published(database, item.id).report
    words, rule = page_words(report.language), stored_legend(database, report.legend).flags[flag.name]
    note = words.digest["flag"].format(flag=rule.title, severity=words.severities[flag.severity])
    about = _listed(report.subject, _other_period(report, period))
    return Item(about, _link("reports", report.id), _inert(note), COLOURS[flag.severity])


def _headline(database: Database, item: Owed, period: str) -> Item:
    report = one_published(database, item.id).report
    revised = page_words(report.language).digest["revised"] * (item.versions[0] > 1)
    note = _listed(_other_period(report, period), revised, byline(report))
    return Item(_inert(joined(next(paragraphs_of(report)))), _link("reports", report.id), note)


def _other_period(report: Report, in_title: str) -> str:
    own = period_name(report.evidence.period, report.language)
    return "" if own == in_title else own


def _listed(*parts: str) -> str:
    return _inert(" · ".join(filter(None, parts)))


def _inert(text: str) -> str:
    return _LIVE.sub(_JOINER, plain(text))


def _link(page: str, name: str) -> str:
    portal = os.environ.get("TIEOUT_PORTAL_URL", "").rstrip("/")
    return portal and f"{portal}/{page}/{quote(name, safe='/,')}"
