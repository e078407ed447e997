// A sealed packet. A short one is a strip that folds shut, and a long one has pages and a label.
#import "parts.typ": *

#let label-area = (width: 62mm, height: 42mm)

#let in-words(ms) = {
  let left = calc.quo(ms, 1000)
  let parts = for (unit, seconds) in (day: 86400, hour: 3600, minute: 60, second: 1) {
    if left >= seconds { (plural(calc.quo(left, seconds), unit),) }
    left = calc.rem(left, seconds)
  }
  if parts == none [At the start] else { parts.join(" ") }
}

// The outside. Even its title could give something away.
#let packet-label(name, number, packet) = {
  band[#caption(fill: black)[Sealed packet #number]]
  at(4mm, 9mm, fitted(name, 54mm, 6mm, 11pt))
  let timed = packet.after not in (none, 0)
  if packet.open_when != "" {
    at(4mm, 16.5mm, caption[Open when])
    at(4mm, 19.5mm, fitted(packet.open_when, 54mm, if timed { 14mm } else { 20mm }, 13pt, place: left + top))
    if timed { at(4mm, 35mm, block(width: 54mm, text(8pt)[Not until #in-words(packet.after) after the start])) }
  } else {
    at(4mm, 17mm, block(width: 54mm, [
      #caption(if timed [Do not open until] else [Open]) \
      #text(if calc.rem(packet.after, 60000) == 0 { 15pt } else { 10pt }, strong(in-words(packet.after))) \
      #if timed { caption[after the game starts] }
    ]))
  }
}

// A row for `sheets`, or none if the packet needs pages of its own. Needs a context.
#let packet-strip(name, number, packet) = {
  let (body, picture, ..) = packet.document
  if picture != none or body.len() > 30 or not is-plain(body) { return none }
  let inside = block(width: 55mm, {
    set text(9pt)
    set par(leading: 0.45em, spacing: 0.8em)
    block(below: 2mm, directed(packet.document.name, text(10pt, strong(packet.document.name))))
    prose(body)
  })
  let needed = measure(inside).height + 7mm
  let height = (42mm, 56mm, 70mm, 84mm, 126mm).find(height => needed <= height)
  if height == none { return none }
  let how = [Fold this over the text, fold the label back behind it, and tape it shut.]
  let panels = (packet-label(name, number, packet), at(3.5mm, 3.5mm, inside), cover(how))
  rows-of-panels((width: label-area.width, height: height), (panels,)).first()
}

// `pages` sets some pages, from a note for their banner and their body. Needs a context.
#let packet-pages(key, number, packet, pages) = {
  let sides = counter("sides of packet " + str(number) + " of " + key)
  // With text on both sides of a sheet, no way of folding it hides the text.
  let wrapped = not kit.one_sided and sides.final().first() > 1
  let how = if wrapped [inside its wrapper] else [with the text inside]
  let note = [#sides.step()Sealed packet #number · fold it #how, and put its label on]
  pages(note, handout(packet.document)) + end-of-sheet
  if wrapped {
    pages([Wrapper for sealed packet #number], align(center + horizon, text(14pt)[
      Lay the sheets of sealed packet #number on this side. \
      Fold them all inside this sheet, and tape it shut with the label.
    ])) + end-of-sheet
  }
}
