// What every piece of the kit is made from. It is light on ink, and its text is black or grey.
#import "look.typ": *
#import "prose.typ": *

#let kit = json(bytes(sys.inputs.data))

// This area fits on both A4 and Letter, so a piece is the same size on either.
#let area = (width: 186mm, height: 252mm)

#let code(body, size) = text(size, font: "DejaVu Sans Mono", weight: "bold", body)
#let qr(svg, size) = image(bytes(svg), format: "svg", width: size)
#let at(x, y, body) = place(top + left, dx: x, dy: y, body)
#let tick = box(width: 2.6mm, height: 2.6mm, stroke: 0.5pt, baseline: 0.3mm)
#let plural(count, noun) = [#count #noun#if count != 1 [s]]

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
  columns: (auto, 1fr),
  column-gutter: 4mm,
  align: (horizon, horizon + right),
  fitted(name, 95mm, 5mm, 10pt), text(8pt, fill: grey, note),
)

// What follows starts a new sheet of paper, even if the printer uses both sides.
#let end-of-sheet = if not kit.one_sided { pagebreak(weak: true, to: "odd") }

// For a banner: "page 2 of 3", among the printed pages that have this key.
#let page-of(key) = {
  let pages = counter("pages of " + key)
  pages.step() + context box[page #pages.get().first() of #pages.final().first()]
}

// Pages to read, on paper of their own.
#let leaves(name, note, body) = {
  let numbers = align(center, text(8pt, fill: grey, context counter(page).display()))
  page(header: banner(name, note), footer: numbers, counter(page).update(1) + body)
  end-of-sheet
}

// The band across the top of a piece.
#let band(body) = at(0mm, 0mm, block(
  width: 100%, height: 8mm, fill: wash(kit.look), inset: (x: 4mm, top: 1mm), align(horizon, body),
))

// Pieces of one size, as rows for `sheets`.
#let rows-of(size, pieces) = {
  pieces.chunks(calc.floor(area.width / size.width + 0.01)).map(row => (..size, pieces: row))
}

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

// Rows, on as many sheets as they need. Pieces change hands, so nothing is on their backs.
#let sheets(name, note, rows) = {
  let pages = ()
  for row in rows {
    let used = pages.at(-1, default: ()).map(each => each.height).sum(default: 0mm)
    if pages == () or used + row.height > area.height + 0.1mm { pages.push(()) }
    pages.last().push(row)
  }
  for rows in pages { sheet(name, note, rows) + end-of-sheet }
}
