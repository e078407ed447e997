// The fold-over tag. Folded back along the middle, it is lifted by its lower edge to show the
// values, so both halves are printed the same way up.
#import "parts.typ": *

#let half = (width: 93mm, height: 56mm)

#let back(character) = {
  let value(name, meaning, number) = block(width: 38mm, height: 32mm, radius: 2mm, stroke: 1pt, {
    at(0mm, 3mm, block(width: 100%, align(center, [*#name* #h(0.3em) #caption(meaning)])))
    at(2mm, 8mm, fitted(str(number), 34mm, 22mm, 64pt, place: center + horizon))
  })
  at(6mm, 4mm, fitted(character.name, 81mm, 7mm, 11pt, place: center + horizon))
  at(6mm, 12mm, value("OV", "offense", character.ov))
  at(49mm, 12mm, value("DV", "defense", character.dv))
  at(0mm, 47mm, block(width: 100%, align(center, caption[Show this side only at a showdown])))
}

#let front(character) = {
  let known = {
    set par(spacing: 0.6em)
    prose(character.public)
    character.public_facts.map(((label, value)) => [#label: *#value*]).join([ · ])
  }
  if character.public == () and character.public_facts == () and character.portrait == none {
    at(6mm, 6mm, fitted(character.name, 50mm, 36mm, 30pt))
  } else {
    let x = if character.portrait == none { 6mm } else { 22mm }
    if character.portrait != none {
      at(6mm, 5mm, image(character.portrait, width: 14mm, height: 17mm, fit: "contain"))
    }
    at(x, 5mm, fitted(character.name, 56mm - x, 17mm, 26pt))
    at(6mm, 23.5mm, block(width: 52mm, context {
      set par(leading: 0.4em)
      let size = if is-plain(character.public) { size-for(known, 52mm, 19.5mm) }
      if size == none { text(8pt)[_Scan this tag to read what everyone knows._] } else {
        text(size, known)
      }
    }))
  }
  at(6mm, 44.5mm, line(length: 50mm, stroke: 1.2pt + hue(kit.look)))
  let x = if kit.look.picture == none { 6mm } else { 29mm }
  if kit.look.picture != none { at(6mm, 45.7mm, game-banner(kit.look, 21mm, 7mm)) }
  at(x, 46mm, text(fill: grey, fitted(kit.title, 56mm - x, 6mm, 8pt)))
  at(61mm, 9mm, qr(character.qr, 27mm))
  at(58mm, 40.5mm, block(width: 33mm, align(center, {
    code(character.tag, 19pt)
    v(2mm, weak: true)
    caption[Tag code]
  })))
}

#let tag(character) = {
  at(0mm, 0mm, block(..half, back(character)))
  at(0mm, half.height, line(length: half.width, stroke: (thickness: 0.5pt, dash: "dashed")))
  let hint = box(fill: white, inset: 1mm, text(6pt, fill: grey)[fold here, do not cut])
  at(0mm, half.height - 1.7mm, block(width: half.width, align(center, hint)))
  at(0mm, half.height, block(..half, front(character)))
}
