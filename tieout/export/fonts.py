"""The machine's fonts, which PDFs and the pictures in Word files are drawn with."""

from functools import cache

import typst

from schemas.errors import UsageError


@cache
def fonts() -> typst.Fonts:
    return typst.Fonts()


def require_fonts(text: str) -> None:
    """Refuses letters that would print as empty boxes."""
    letters = "".join(sorted(letter for letter in set(text) if letter.isalpha()))
    if letters.isascii():
        return
    try:
        # An archival PDF may have no missing glyph.
        typst.compile(
            b"#sys.inputs.letters", font_paths=fonts(), sys_inputs={"letters": letters}, pdf_standards="a-2b"
        )
    except typst.TypstError as error:
        raise UsageError(
            f"This machine lacks a font for these reports: {error.message}. For Chinese, install "
            "fonts-noto-cjk (Debian, Ubuntu) or google-noto-sans-cjk-fonts (Fedora); for other scripts, "
            "Noto Sans. Restart the portal if it is running. HTML and Markdown need no font here."
        ) from None
