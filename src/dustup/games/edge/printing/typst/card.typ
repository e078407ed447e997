// A numbered card.
#import "parts.typ": *

#let card-area = (width: 62mm, height: 70mm)

#let wording(card) = {
  set par(spacing: 0.8em, leading: 0.45em)
  prose(card.text)
  if card.says != "" { par(card.says) }
  for part in card.attached {
    let values = if part.values != () { part.values.join(", ") + "." }
    par[*With #part.name* (#part.kind). #values #part.says]
    prose(part.text)
  }
}

#let card-size(card) = size-for(wording(card), 54mm, 24mm)

#let uses(count) = if count == none { none } else if count <= 5 {
  [#caption[Uses] #range(count).map(_ => tick).join(h(0.8mm))]
} else { caption[#count uses] }

// Needs a context.
#let card(card) = {
  band[#caption(card.kind, fill: black) #h(1fr) No. #code(card.number, 11pt)]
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

// This card and those attached to it, where they have a text for the target.
#let for-targets(card) = (card, ..card.attached).filter(each => each.target_text != ())

// Whoever keeps a condition needs its rules too.
#let target-wording(part) = if not part.passes { prose(part.target_text) + strong(part.effect) } else {
  let values = if part.values != () { part.values.join(", ") + "." }
  [#prose(part.target_text) #parbreak() #strong[#values] #part.says]
}

#let target-size(part) = size-for(target-wording(part), 54mm, 42mm)

// What the target is shown. It has nothing of the holder's text. Needs a context.
#let target-card(part, how: [Show this when you play it]) = {
  let number = if part.passes and part.number != "" [No. #code(part.number, 11pt)]
  band[#caption(fill: black)[For the target] #h(1fr) #number]
  at(4mm, 9mm, fitted(part.name, 54mm, 10mm, 15pt))
  let size = target-size(part)
  at(4mm, 20.5mm, block(width: 54mm, if size == none {
    text(9pt)[_Too long for a card: show the page with this heading._]
  } else { text(size, target-wording(part)) }))
  at(4mm, 64mm, caption(if number == none { how } else [Hand this over when you play it]))
}

// A card's pieces, each a list of panels. Its text for the target is folded into it, unless the
// target keeps that.
#let pieces-of(each) = {
  let own = if each.target_text == () { ((card(each),),) } else if each.passes {
    ((card(each),), (target-card(each),))
  } else if each.potion {
    let how = [Fold this over the text, fold the card back behind it, and tape it shut.]
    ((card(each), target-card(each, how: [Opened by whoever it is played on]), cover(how)),)
  } else { ((card(each), target-card(each, how: [Fold back · show it when you play])),) }
  own + each.attached.filter(part => part.target_text != ()).map(part => (target-card(part),))
}
