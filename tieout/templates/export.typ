#let data = json(bytes(sys.inputs.data))
#let colour(tone) = rgb(data.colours.at(tone))
#let (ink, quiet) = (colour(""), colour("quiet"))

#set document(title: data.title)
#set text(lang: data.sheets.first().language, fill: ink)

#for sheet in data.sheets {
  let small = text.with(font: sheet.fonts.sans, size: 8.5pt)
  let caption(words) = small(size: 9.5pt, weight: "bold", words)
  let prose(paragraph) = for (words, mark) in paragraph {
    if mark == "" { words } else {
      highlight(fill: rgb("fdf3d9"), words)
      small(fill: quiet, weight: "regular", mark)
    }
  }
  let airy = sheet.language == "zh"

  // A page that is passed on alone must still say that its report no longer holds.
  let foot = small(size: 7.5pt, fill: quiet, grid(
    columns: (1fr, auto),
    gutter: 2em,
    if sheet.warning == "" { sheet.kicker } else { text(fill: colour("critical"), sheet.warning) },
    context counter(page).display(),
  ))
  set page(paper: "a4", margin: (x: 22mm, top: 17mm, bottom: 19mm), footer: foot)
  set text(font: sheet.fonts.serif, size: if airy { 10.5pt } else { 11pt }, lang: sheet.language)
  set par(leading: if airy { 0.85em } else { 0.62em }, spacing: if airy { 1.3em } else { 1.1em }, justify: airy)
  show heading: set text(size: if airy { 19pt } else { 23pt })
  show heading: set par(leading: 0.45em, justify: false)
  show heading: set block(above: 11pt, below: 15pt)

  pagebreak(weak: true)
  if sheet.warning != "" {
    let red = colour("critical")
    block(width: 100%, inset: 9pt, below: 16pt, fill: rgb("fdeceb"), stroke: (left: 3pt + red), {
      small(size: 9.5pt, fill: red, weight: "bold", sheet.warning)
    })
  }
  par(small(fill: colour("info"), weight: "bold", sheet.kicker))
  heading(prose(sheet.headline))
  if sheet.byline != "" { par(small(fill: quiet, sheet.byline)) }
  for paragraph in sheet.paragraphs { par(prose(paragraph)) }

  set par(justify: false, leading: 0.55em)
  for found in sheet.tables {
    let count = found.headings.len()
    block(above: 16pt, breakable: found.rows.len() > 12, {
      block(sticky: true, below: 4pt, caption(found.caption))
      table(
        columns: if found.figures { (2fr, ..(1fr,) * (count - 1)) } else { (..(2fr,) * (count - 2), 1fr, 1fr) },
        align: (x, _) => if found.figures and x > 0 { right } else { left },
        inset: (x, _) => (left: if x > 0 { 6pt } else { 0pt }, right: 0pt, y: 4pt),
        stroke: (_, y) => (bottom: if y == 0 { 0.6pt + ink } else { 0.4pt + rgb("dde1e6") }),
        table.header(..found.headings.map(words => small(fill: quiet, words))),
        ..found.rows.join().map(((words, tone)) => small(fill: colour(tone), words)),
      )
    })
  }
  for pair in sheet.charts.chunks(2) {
    // The last charts stay with the notes, which would otherwise get a page to themselves.
    block(above: 15pt, breakable: false, sticky: pair.last() == sheet.charts.last(), grid(
      columns: (1fr, 1fr),
      column-gutter: 9mm,
      row-gutter: 6pt,
      ..for (x, (title, subtitle, description, svg)) in pair.enumerate() {
        (
          grid.cell(x: x, y: 0, caption(title) + linebreak() + small(size: 8pt, fill: quiet, subtitle)),
          grid.cell(x: x, y: 1, image(bytes(svg), format: "svg", width: 72mm, alt: description)),
        )
      },
    ))
  }
  block(above: 12pt, breakable: false, small(size: 7.5pt, fill: quiet, {
    if sheet.footnote != "" { sheet.footnote + linebreak() }
    sheet.id + " · " + sheet.stamp
  }))
}
