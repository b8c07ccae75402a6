"""Rewrites numbers as people type them into plain ones. What stays doubtful is left for quality to refuse."""

import re
import unicodedata
from collections.abc import Sequence

_NEGATIVE = re.compile(r"\((.+)\)|(.+)-|[-\N{MINUS SIGN}\N{EN DASH}] ?(.+)")
_AROUND = re.compile(r"(\D*)(\d(?:.*?\d)??)?((?:\D|[(\[]\d[)\]])*)")
_PADDING = re.compile(r"(?<=[-(]) +| +(?=[-)])")
_GROUPED = {
    ".": re.compile(r"[1-9](?:\d{0,2}(?:[, '’]\d{3})+|\d?(?:,\d\d)+,\d{3})(?:\.\d*)?"),
    ",": re.compile(r"(?:[1-9]\d{0,2}(?:[. '’]\d{3})+|\d+)(?:,\d*)?"),
    # Undeclared, 1,234 could be either. A second comma, or a point, settles it.
    None: re.compile(r"[1-9]\d{0,2}(?:(?:,\d{3}){2,}(?:\.\d*)?|,\d{3}\.\d*)"),
}


def plain_number(text: str, decimal: str | None, marks: Sequence[str] = ()) -> str:
    """`marks` are the signs and footnote flags to take off."""
    bare = text
    # Between digits a mark stays, or 1e5 would be 15.
    if marks and (found := _AROUND.fullmatch(text)):
        before, inner, after = found.groups("")
        for mark in sorted(marks, key=len, reverse=True):
            before, after = before.replace(mark, ""), after.replace(mark, "")
        bare = before + inner + after
    if bare != text:
        bare = _PADDING.sub("", bare.strip())
        # Accounts write nil as a currency sign and a dash.
        return "0" if bare == "-" else plain_number(bare, decimal) if bare else text
    # Not NFKC throughout, which would turn a footnote's superscript into a digit.
    normal = (c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in text)
    digits = text if text.isascii() else "".join(normal)
    sign, digits = "", digits.removeprefix("+") or digits
    if negative := _NEGATIVE.fullmatch(digits):
        sign, digits = "-", negative[negative.lastindex or 0]
    if _GROUPED[decimal].fullmatch(digits):
        return sign + re.sub(rf"[^\d{decimal or '.'}]", "", digits).replace(",", ".")
    if decimal == ",":
        return f"{text} (not written with a decimal comma)"
    return sign + digits if digits[0] in "0123456789." else text
