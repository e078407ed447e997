// What every piece of the kit is made from. All of it is black and grey, and light on ink.

#let kit = json(bytes(sys.inputs.kit))

// This area fits on both A4 and Letter, so a piece is the same size on either.
#let area = (width: 186mm, height: 252mm)
#let grey = luma(90)
#let hairline = 0.4pt + luma(140)

#let caption(body, fill: grey) = text(7pt, fill: fill, tracking: 0.08em, weight: 600, upper(body))
#let code(body, size) = text(size, font: "DejaVu Sans Mono", weight: "bold", body)
#let qr(svg, size) = image(bytes(svg), format: "svg", width: size)
#let at(x, y, body) = place(top + left, dx: x, dy: y, body)
#let tick = box(width: 2.6mm, height: 2.6mm, stroke: 0.5pt, baseline: 0.3mm)
#let plural(count, noun) = [#count #noun#if count != 1 [s]]

// A word longer than this may break anywhere.
#let long-word = regex("\S{25,}")

// A name, as large as fits. No word is broken to make it larger.
#let fitted(name, width, height, largest, place: left + horizon) = context {
  let name = name.replace("\n", " ")
  let set-in(size, words) = {
    set par(leading: 0.35em)
    text(size, weight: "bold", words)
  }
  let words = name.replace(long-word, "").replace("-", "- ").split()
  let widest = calc.max(1pt, ..words.map(word => measure(set-in(largest, word)).width))
  let size = largest * calc.min(1, 0.99 * width / widest)
  while size > 2pt and measure(set-in(size, name), width: width).height > height { size *= 0.92 }
  block(width: width, height: height, align(place, set-in(size, name)))
}

// The largest readable size at which prose fits, or none. Needs a context.
#let size-for(body, width, height) = (9.5pt, 8.5pt, 7.5pt, 6.5pt).find(size => (
  measure(text(size, body), width: width).height <= height
))

// The line at the top of a sheet, outside all that is cut out.
#let banner(name, note) = grid(
  columns: (1fr, auto),
  column-gutter: 4mm,
  align: horizon,
  fitted(name, 105mm, 5mm, 10pt), text(8pt, fill: grey, note),
)

// A sheet to cut up. Each row is (height: .., width: .., pieces: ..), with pieces of one width.
#let sheet(name, note, rows) = page({
  at(0mm, -9.5mm, block(width: area.width, banner(name, note)))
  let mark(x, y, angle) = at(x, y, line(length: 3mm, angle: angle, stroke: 0.5pt))
  let across(y) = mark(-4mm, y, 0deg) + mark(area.width + 1mm, y, 0deg)
  let down(row, y) = for n in range(row.pieces.len() + 1) { mark(n * row.width, y, 90deg) }
  let y = 0mm
  down(rows.first(), -4mm)
  for row in rows {
    across(y)
    for (n, piece) in row.pieces.enumerate() {
      at(n * row.width, y, block(width: row.width, height: row.height, stroke: hairline, piece))
    }
    y += row.height
  }
  across(y)
  down(rows.last(), y + 1mm)
})

// Rows, on as many sheets as they need.
#let sheets(name, note, rows) = {
  let pages = ()
  for row in rows {
    let used = pages.at(-1, default: ()).map(each => each.height).sum(default: 0mm)
    if pages == () or used + row.height > area.height + 0.1mm { pages.push(()) }
    pages.last().push(row)
  }
  for (n, rows) in pages.enumerate() {
    sheet(name, [#note · sheet #(n + 1) of #pages.len()], rows)
  }
}
