// A numbered card.
#import "parts.typ": *

#let card-area = (width: 62mm, height: 70mm)

#let wording(card) = {
  set par(spacing: 0.8em, leading: 0.45em)
  if card.text != "" { par(emph(card.text)) }
  if card.says != "" { par(card.says) }
  for part in card.attached {
    let values = if part.values != () { part.values.join(", ") + "." }
    par[*With #part.name* (#part.kind). #values #part.says #emph(part.text)]
  }
}

#let card-size(card) = size-for(wording(card), 54mm, 24mm)

#let uses(count) = if count == none { none } else if count <= 5 {
  [#caption[Uses] #range(count).map(_ => tick).join(h(0.8mm))]
} else { caption[#count uses] }

// Needs a context.
#let card(card) = {
  at(0mm, 0mm, block(width: 100%, height: 8mm, fill: luma(228), inset: (x: 4mm, top: 1mm), {
    align(horizon, [#caption(card.kind, fill: black) #h(1fr) No. #code(card.number, 11pt)])
  }))
  at(4mm, 9mm, fitted(card.name, 54mm, 10mm, 15pt))
  let size = card-size(card)
  at(4mm, 20.5mm, block(width: 54mm, if size == none {
    text(9pt)[_Too long for a card: keep it with the notes headed No. #card.number._]
  } else { text(size, wording(card)) }))
  let height = calc.min(6mm, 15mm / calc.max(1, card.values.len()))
  let lines = card.values.map(value => fitted(value, 32mm, height, height))
  let ticks = if card.uses != none { (1.5mm, uses(card.uses)) }
  place(bottom + left, dx: 4mm, dy: -4mm, stack(..lines, ..ticks))
  at(39mm, 47mm, qr(card.qr, 19mm))
}
