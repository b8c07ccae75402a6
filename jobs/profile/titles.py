"""What the lines above and below a table say of it."""

import re

from jobs.profile.study import Study
from jobs.profile.units import BRACKETS, states_unit
from jobs.profile.words import heading, known_as, pattern, says
from jobs.tables.dates import table_lexer

_LONGEST_NAME = 6


def measure_in_title(study: Study) -> str:
    """From a line that names the indicator, a short title, or else the vocabulary's words in a long one."""
    if named := next((line for line in study.title if pattern("named").match(line)), None):
        return pattern("named").sub("", named)
    for line in study.title:
        line = pattern("pivoted").sub("", line)
        bare = BRACKETS.sub("", pattern("caption").sub("", line))
        name = pattern("title_aside").sub("", bare).strip(" ,:")
        is_caption = (
            pattern("caption").match(line) or says("by", line) or (states_unit(line) and bare != line)
        )
        is_name = (known_as(name) or says("count", name) or is_caption) and heading(name).keys
        if is_name and len(name.split()) <= _LONGEST_NAME and not re.search("[:：]", name):
            # An average by region, or GDP per head, must stay one.
            return name if says("never_adds", name) or not says("never_adds", bare) else bare
        kinds = {group.means for group in known_as(line) if group.kind}
        tokens = [t for t in table_lexer().tokens(line) if kinds & {name for name, mode in t.classes if mode}]
        if len(kinds) == 1 and tokens and not says("never_adds", bare):
            return line[tokens[-1].start : tokens[-1].end]
    return ""


def noun_in_title(study: Study) -> str:
    return next((found[1].lower() for line in study.title if (found := pattern("by").search(line))), "")


def owner_in_title(study: Study) -> str:
    """One of the first of several lines, if it is only a name, as on a company's statements."""
    name = re.compile(r"(?:[A-Z&][^\s\d:(]*[,.]?(?: |$)){1,5}|\w+(?:公司|集团|银行)")
    lines = filter(name.fullmatch, study.title[:2] if len(study.title) > 1 else ())
    return next((n for n in lines if not (known_as(n) or states_unit(n) or says("document", n))), "")


def credit(study: Study) -> str | None:
    lines = (line for line in (*study.notes, *study.title) if pattern("credit").match(line))
    return next((pattern("credit").sub("", line) for line in lines), None)
