// The handouts that are in no character's envelope: signs, and those that the GMs keep.
#import "parts.typ": *

#let quarter = (width: area.width / 2, height: area.height / 2)

#let sign(each) = {
  let centred(y, body) = at(0mm, y, block(width: 100%, align(center, body)))
  let name = if each.name == "" { "Look closer" } else { each.name }
  at(7mm, 7mm, fitted(name, 79mm, 30mm, 28pt, place: center + horizon))
  centred(43mm, qr(each.qr, 46mm))
  centred(96mm, code(each.code, 22pt))
  centred(106mm, text(9pt)[Scan this, or type the code on your page.\ With no phone, tell a GM the code.])
  at(7mm, 116mm, text(fill: grey, fitted(kit.title, 79mm, 5mm, 8pt, place: center + horizon)))
}

#let signs(all) = sheets("Signs", [Put them up], rows-of(quarter, all.map(sign)))

// What a player with no phone is shown. A text that does not fit a quarter gets its own pages.
#let sign-texts(all) = context {
  let pieces = all.map(each => {
    let (name, body, picture) = each.document
    let size = if picture == none and body.len() < 40 and is-plain(body) {
      (11pt, 9pt).find(size => measure(text(size, prose(body)), width: 81mm).height <= 97mm)
    }
    if size != none {
      band[#caption(fill: black)[The text of sign] #h(1fr) #code(each.code, 11pt)]
      at(6mm, 10mm, fitted(name, 81mm, 11mm, 16pt))
      at(6mm, 24mm, block(width: 81mm, text(size, prose(body))))
    }
  })
  let note = [For the GMs to show to a player with no phone]
  let rows = rows-of(quarter, pieces.filter(piece => piece != none))
  sheets("The texts of signs", note, rows)
  for (each, piece) in all.zip(pieces) {
    if piece == none { leaves("The text of sign " + each.code, note, handout(each.document)) }
  }
}

#let common(each) = leaves(kit.title, [For everyone · copy it freely], handout(each))

#let held((number, each)) = leaves(
  "Handout " + str(number), [The GMs keep this until they release it], handout(each),
)

#let listing(title, headings, rows) = page(header: banner(kit.title, [For the GMs alone]), {
  text(20pt, strong(title))
  table(
    columns: (auto, 1fr, 1fr, 1fr).slice(0, headings.len()),
    stroke: (x: none, y: hairline),
    inset: (x: 1.6mm, y: 1.8mm),
    table.header(..headings.map(caption)),
    ..rows.flatten(),
  )
})

#let sign-list(all) = listing([The signs], ([Code], [Title], [Who can read it], [Where you put it]), {
  all.map(each => (code(each.code, 9pt), each.name, each.to.join(", ", default: "anyone"), []))
})

#let held-list(all) = listing([Handouts to release], ([No.], [Title], [For]), {
  all.enumerate(start: 1).map(((n, each)) => ([#n], each.name, each.to.join(", ", default: "whoever you choose")))
})
