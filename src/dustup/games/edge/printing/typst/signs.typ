// The signs to put up, and their texts for a player with no phone.
#import "parts.typ": *

#let sixth = (width: area.width / 2, height: area.height / 3)
#let half-sheet = (width: area.width, height: area.height / 2)

#let to-scan(each, size) = grid(
  columns: (size, 1fr),
  column-gutter: 6mm,
  align: horizon,
  qr(each.qr, size),
  [#code(each.code, 20pt) \ #text(8pt)[Scan this, or type the code on your page. With no phone, tell a GM the code.]],
)

// The sign on a piece of this size, or none if its face does not fit. Needs a context.
#let sign(each, size) = {
  let (width, has-face) = (size.width - 12mm, each.face != ())
  let name = if each.name == "" and not has-face { "Look closer" } else { each.name }
  let head = if name == "" { 0mm } else if has-face { 12mm } else { 26mm }
  let foot = if each.code == "" { 0mm } else if has-face { 27mm } else { 38mm }
  let room = size.height - head - foot - 15mm
  let points = (20pt, 16pt, 13pt, 11pt).find(points => (
    measure(text(points, prose(each.face)), width: width).height <= room
  ))
  if points == none or not is-plain(each.face) { return none }
  if name != "" { at(6mm, 4mm, fitted(name, width, head, if has-face { 20pt } else { 28pt }, place: center + horizon)) }
  at(6mm, head + 6mm, block(width: width, height: room, align(horizon, text(points, prose(each.face)))))
  if each.code != "" { at(6mm, size.height - foot - 6mm, block(width: width, to-scan(each, foot))) }
}

// In their order, so that those of one room come off the printer together.
#let signs(all) = context {
  let (rows, large) = ((), ())
  for each in all {
    let small = sign(each, sixth)
    let wide = if small == none { sign(each, half-sheet) }
    if wide != none { rows.push((..half-sheet, pieces: (wide,))) } else if small == none { large.push(each) } else {
      let last = rows.len() - 1
      let free = range(calc.max(0, last - 3), last + 1).find(n => rows.at(n).width == sixth.width and rows.at(n).pieces.len() == 1)
      if free == none { rows.push((..sixth, pieces: (small,))) } else { rows.at(free).pieces.push(small) }
    }
  }
  sheets("Signs", [Put them up], rows)
  for each in large {
    page(header: banner("Signs", [Put it up]), {
      if each.name != "" { headline(each.name) }
      text(14pt, prose(each.face))
      if each.code != "" { block(above: 10mm, breakable: false, to-scan(each, 38mm)) }
    }) + end-of-sheet
  }
}

// Each is cut out, so that showing one shows no other. A long one gets its own pages.
#let sign-texts(all) = context {
  let (pieces, long) = ((:), ())
  let heights = (42mm, 63mm, 126mm)
  for each in all {
    let (name, body, picture) = each.document
    let inside = block(width: 85mm, {
      set text(9pt)
      if each.open_when != "" { par(emph[Sealed. Show it only when: #each.open_when]) }
      block(below: 2mm, directed(name, text(10.5pt, strong(name))))
      prose(body)
    })
    let is-small = picture == none and body.len() < 40 and is-plain(body)
    let n = if is-small { heights.position(height => measure(inside).height + 13mm <= height) }
    if n == none { long.push(each) } else {
      let piece = band[#caption(fill: black)[The text of sign] #h(1fr) #code(each.code, 11pt)] + at(4mm, 10.5mm, inside)
      pieces.insert(str(n), pieces.at(str(n), default: ()) + (piece,))
    }
  }
  let note = [For the GMs to show to a player with no phone]
  let rows = pieces.pairs().map(((n, some)) => rows-of((width: sixth.width, height: heights.at(int(n))), some))
  sheets("The texts of signs", note, rows.sum(default: ()))
  for each in long {
    let sealed = if each.open_when != "" { par(emph[Sealed. Show it only when: #each.open_when]) }
    leaves("The text of sign " + each.code, note, sealed + handout(each.document))
  }
}
