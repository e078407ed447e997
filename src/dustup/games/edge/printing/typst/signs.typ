// The signs to put up, and their texts for a player with no phone.
#import "parts.typ": *

#let tenth = (width: area.width / 2, height: area.height / 5)
#let sixth = (width: area.width / 2, height: area.height / 3)
#let half-sheet = (width: area.width, height: area.height / 2)

#let to-scan(each, size) = grid(
  columns: (size, 1fr),
  column-gutter: 6mm,
  align: horizon,
  qr(each.qr, size),
  [#code(each.code, 20pt) \ #text(8pt)[Scan this, or type the code on your page. With no phone, tell a GM the code.]],
)

// The face in the largest of these sizes at which it fits, or none. Needs a context.
#let face-in(each, width, height, sizes) = if is-plain(each.face) {
  let face = sizes.map(size => text(size, prose(each.face))).find(it => measure(it, width: width).height <= height)
  if face != none { block(width: width, height: height, align(horizon, face)) }
}

#let title-of(each) = if each.name == "" and each.face == () { "Look closer" } else { each.name }

// A sign with few words has them beside its code. None if they do not fit. Needs a context.
#let small-sign(each) = {
  let (name, width) = (title-of(each), if each.code == "" { 85mm } else { 55mm })
  let head = if name == "" { 0mm } else if each.face == () { 40mm } else { 9mm }
  let face = face-in(each, width, tenth.height - head - 9mm, (20pt, 16pt, 14pt, 12pt))
  if face == none or (each.face != () and measure(text(13pt, strong(name))).width > 1.6 * width) { return none }
  if name != "" { at(4mm, 4mm, fitted(name, width, head, if each.face == () { 24pt } else { 18pt })) }
  at(4mm, head + 5mm, face)
  if each.code != "" {
    at(63mm, 4.5mm, block(width: 26mm, align(center, stack(
      spacing: 3mm, qr(each.qr, 26mm), code(each.code, 18pt), text(7pt)[Scan or type this, or tell it to a GM],
    ))))
  }
}

// The sign on a piece of this size, or none if its face does not fit. Needs a context.
#let sign(each, size) = {
  let width = size.width - 12mm
  let head = if each.name == "" { 0mm } else { 12mm }
  let foot = if each.code == "" { 0mm } else { 27mm }
  let face = face-in(each, width, size.height - head - foot - 15mm, (20pt, 16pt, 13pt, 11pt))
  if face == none { return none }
  if each.name != "" { at(6mm, 4mm, fitted(each.name, width, head, 20pt, place: center + horizon)) }
  at(6mm, head + 6mm, face)
  if each.code != "" { at(6mm, size.height - foot - 6mm, block(width: width, to-scan(each, foot))) }
}

// In their order, so that those of one room come off the printer together.
#let signs(all) = context {
  let (rows, large) = ((), ())
  for each in all {
    let (size, piece) = (tenth, small-sign(each))
    for larger in (sixth, half-sheet) {
      if piece == none { (size, piece) = (larger, sign(each, larger)) }
    }
    let free = range(calc.max(0, rows.len() - 4), rows.len()).find(n => (
      size != half-sheet and rows.at(n).height == size.height and rows.at(n).pieces.len() == 1
    ))
    if piece == none { large.push(each) } else if free == none { rows.push((..size, pieces: (piece,))) } else {
      rows.at(free).pieces.push(piece)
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

// A GM looks up the code and reads it out. A long text or a picture has a sheet of its own, to show.
#let sign-texts(all) = {
  let is-short(each) = {
    let (body, picture, ..) = each.document
    picture == none and is-plain(body) and body.len() < 20 and not each.long
  }
  let sealed(each) = if each.open_when != "" { par(emph[Sealed. Open it only when: #each.open_when]) }
  gms-page([Signs to read out to a player with no phone], columns(3, gutter: 5mm, for each in all {
    set text(9pt)
    set par(leading: 0.45em, spacing: 0.6em)
    let readers = if each.to != () [· only for #each.to.join(", ")]
    block(above: 2.6mm, below: 1.3mm, sticky: true)[#code(each.code, 9pt) #strong(each.document.name) #readers]
    sealed(each)
    if is-short(each) { prose(each.document.body) } else { par(emph[Show the sheet that has this code.]) }
  }))
  for each in all.filter(each => not is-short(each)) {
    end-of-sheet
    leaves("The text of sign " + each.code, [For the GMs to show to a player with no phone], handout(each.document))
  }
}
