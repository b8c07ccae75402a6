"""A Word file, with real headings, styles and tables, so that it can be edited further."""

import io
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Mm, Pt, RGBColor
from docx.table import _Row
from docx.text.paragraph import Paragraph

from jobs.store.database import Database
from jobs.store.reading import Version
from tieout.charts import Chart
from tieout.charts.chart import as_png
from tieout.export.fonts import require_fonts
from tieout.export.sheet import COLOURS, Sheet, Table, Tone, Words, sheets_of, title_of

_TEXT_WIDTH = 166
_SERIF = "Cambria"
_SANS, _CHINESE = "Calibri", "Microsoft YaHei"
# Each style's font, size, colour, boldness, and the space before and after it.
_STYLES: dict[str, tuple[str, float, Tone, bool, int, int]] = {
    "Normal": (_SERIF, 10.5, "", False, 0, 6),
    "Heading 1": (_SERIF, 21, "", True, 0, 8),
    "Caption": (_SANS, 10.5, "", True, 12, 1),
    "Footer": (_SANS, 8, "quiet", False, 0, 0),
    "Kicker": (_SANS, 9.5, "info", True, 0, 3),
    "Warning": (_SANS, 11, "critical", True, 0, 10),
    "Cell": (_SANS, 9.5, "", False, 1, 1),
    "Note": (_SANS, 8.5, "quiet", False, 0, 3),
}


def write(database: Database, versions: Iterable[Version]) -> Iterator[bytes]:
    sheets = sheets_of(database, versions)
    document = _blank(title_of(sheets))
    for number, sheet in enumerate(sheets):
        _add_sheet(document, sheet, new_page=number > 0)
    file = io.BytesIO()
    document.save(file)
    return iter([file.getvalue()])


def _element(tag: str, *children: BaseOxmlElement, **attributes: str) -> BaseOxmlElement:
    """For what python-docx has no property for."""
    element = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): value for name, value in attributes.items()})
    element.extend(children)
    return element


def _blank(title: str) -> Document:
    document = docx.Document()
    about = document.core_properties
    about.title, about.author, about.comments, about.last_modified_by = title[:255], "Tieout", "", ""
    about.created = about.modified = datetime.now(UTC)
    # The library's template would open in Word's compatibility mode.
    for setting in document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        setting.set(qn("w:val"), "15")
    for name, (font, size, tone, bold, before, after) in _STYLES.items():
        if name not in document.styles:
            document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style = document.styles[name]
        properties = style.element.get_or_add_rPr()
        properties.remove_all("w:rFonts")
        properties.insert(0, _element("rFonts", ascii=font, hAnsi=font, eastAsia=_CHINESE))
        properties.append(_element("lang", val="en-US", eastAsia="zh-CN"))
        style.font.size, style.font.bold = Pt(size), bold
        style.font.color.rgb = RGBColor.from_string(COLOURS[tone])
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after = Pt(before), Pt(after)
        spacing.line_spacing = 1.15 if name == "Normal" else 1
        spacing.keep_with_next = name in ("Heading 1", "Caption", "Kicker", "Warning")
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = Mm((210 - _TEXT_WIDTH) / 2)
    page.top_margin = page.bottom_margin = Mm(18)
    page.footer_distance = Mm(9)
    foot = page.footer.paragraphs[0]
    foot.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    foot._p.append(_element("fldSimple", foot.add_run("1")._r, instr="PAGE"))
    return document


def _add_sheet(document: Document, sheet: Sheet, new_page: bool) -> None:
    top = [(sheet.warning, "Warning"), (sheet.kicker, "Kicker")]
    first, *_ = [document.add_paragraph(text, style) for text, style in top if text]
    first.paragraph_format.page_break_before = new_page
    _add_prose(document.add_heading(), sheet.headline)
    if sheet.byline:
        document.add_paragraph(sheet.byline, "Note")
    for paragraph in sheet.paragraphs:
        _add_prose(document.add_paragraph(), paragraph)
    for table in sheet.tables:
        _add_table(document, table)
    if sheet.charts:
        _add_charts(document, sheet.charts)
    notes = "\n".join(filter(None, [sheet.footnote, f"{sheet.id} · {sheet.stamp}"]))
    document.add_paragraph(notes, "Note").paragraph_format.space_before = Pt(12)


def _add_prose(paragraph: Paragraph, prose: list[Words]) -> None:
    for words in prose:
        run = paragraph.add_run(words.text)
        if words.mark:
            run._r.get_or_add_rPr().append(_element("shd", val="clear", color="auto", fill="FDF3D9"))
            mark = paragraph.add_run(words.mark).font
            mark.name, mark.size, mark.bold = _SANS, Pt(9), False
            mark.color.rgb = RGBColor.from_string(COLOURS["quiet"])


def _rows(document: Document, count: int, shares: list[int]) -> list[_Row]:
    """Of a new table whose text lines up with the margins. No row is split between pages."""
    grid = document.add_table(count, len(shares))
    grid.autofit = False
    for column, share in zip(grid.columns, shares, strict=True):
        column.width = Mm(_TEXT_WIDTH * share / sum(shares))
    for row in grid.rows:
        row._tr.get_or_add_trPr().append(_element("cantSplit"))
        for cell, column in zip(row.cells, grid.columns, strict=True):
            cell.width = column.width
    margins = (_element(side, w="0", type="dxa") for side in ("left", "right"))
    grid._tbl.tblPr.insert_element_before(_element("tblCellMar", *margins), "w:tblLook")
    return list(grid.rows)


def _add_table(document: Document, table: Table) -> None:
    document.add_paragraph(table.caption, "Caption")
    count = len(table.headings)
    shares = [2, *[1] * (count - 1)] if table.figures else [*[2] * (count - 2), 1, 1]
    rows = _rows(document, len(table.rows) + 1, shares)
    rows[0]._tr.get_or_add_trPr().append(_element("tblHeader"))
    headings: list[tuple[str, Tone]] = [(heading, "quiet") for heading in table.headings]
    for y, (row, cells) in enumerate(zip(rows, [headings, *table.rows], strict=True)):
        for x, (cell, (text, tone)) in enumerate(zip(row.cells, cells, strict=True)):
            rule = _element("bottom", val="single", sz="4", color="DDE1E6" if y else COLOURS[""])
            cell._tc.get_or_add_tcPr().append(_element("tcBorders", rule))
            paragraph = cell.paragraphs[0]
            # By its id: looking a style up by name for every cell is most of a long table's time.
            paragraph._p.style = "Cell"
            paragraph.paragraph_format.keep_with_next = y < len(table.rows) <= 12
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if table.figures and x else None
            paragraph.add_run(text).font.color.rgb = RGBColor.from_string(COLOURS[tone])


def _add_charts(document: Document, charts: list[Chart]) -> None:
    # Word would join the two tables without a paragraph between them.
    document.add_paragraph(style="Note").paragraph_format.space_after = Pt(0)
    firsts = range(0, len(charts), 2)
    for first, row in zip(firsts, _rows(document, len(firsts), [1, 1]), strict=True):
        for cell, chart in zip(row.cells, charts[first : first + 2], strict=False):
            require_fonts(drawn := chart.svg(dark=False))
            title = cell.paragraphs[0]
            title.text, title.style = chart.title, "Caption"
            # The last row stays with the notes, which would otherwise get a page to themselves.
            title.paragraph_format.keep_with_next = first + 2 >= len(charts)
            cell.add_paragraph(chart.subtitle, "Note")
            run = cell.add_paragraph(style="Cell").add_run()
            picture = run.add_picture(io.BytesIO(as_png(drawn)), width=Mm(_TEXT_WIDTH / 2 - 11))
            picture._inline.docPr.set("descr", chart.description)
