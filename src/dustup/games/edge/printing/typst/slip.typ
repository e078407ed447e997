// The private slip: how to sign in, and what only this player knows.
#import "parts.typ": *

#let facts(character) = (
  ("Pronouns", if character.pronouns != "" { character.pronouns }),
  ("Traits", character.traits.join(", ")),
  ("Immune to", character.immune.join(", ")),
  ..character.facts,
).filter(((_, value)) => value != none)

#let about(character) = {
  set par(spacing: 0.7em)
  for (label, blocks) in (("Everyone knows", character.public), ("Only you know", character.secret)) {
    if blocks != () { block(above: 1.1em, below: 0.5em, caption(label)) + prose(blocks) }
  }
  block(above: 1.1em, facts(character).map(((label, value)) => [#caption(label) #value]).join(linebreak()))
}

#let signing-in(slip) = {
  let (first, rest) = (slip.code.slice(0, 5), slip.code.slice(5))
  at(6mm, 25mm, qr(slip.qr, 30mm))
  at(41mm, 25mm, text(9pt)[*Scan* with your phone's camera.\ Or open])
  at(41mm, 33mm, fitted(kit.address, 47mm, 7mm, 11pt))
  at(41mm, 42mm, text(9pt)[and type this code:])
  at(41mm, 48mm, box(stroke: 0.8pt, radius: 1mm, inset: 2mm, code(first + "-" + rest, 17pt)))
}

#let room(character) = if character.slip == none { 82mm } else { 45mm }

// None if the character needs a whole sheet. Needs a context.
#let slip-size(character) = {
  let blocks = character.public + character.secret
  if character.portrait == none and blocks.len() < 20 and is-plain(blocks) {
    size-for(about(character), 81mm, room(character))
  }
}

// Needs a context.
#let slip(character) = {
  let warning = if character.slip == none [Private · show nobody] else [
    Private · whoever has this slip can play as you
  ]
  at(0mm, 0mm, block(width: 100%, height: 8mm, fill: wash(kit.look)))
  at(6mm, 3.2mm, caption(warning, fill: black))
  let pictured = kit.look.picture != none
  if pictured { at(51mm, 10mm, game-banner(kit.look, 36mm, 11mm)) }
  at(6mm, 10mm, fitted(character.name, if pictured { 43mm } else { 81mm }, 11mm, 18pt))
  if character.slip != none { signing-in(character.slip) }
  let y = 107mm - room(character)
  let size = slip-size(character)
  at(6mm, y - 2.5mm, line(length: 81mm, stroke: hairline))
  at(6mm, y, block(width: 81mm, if size == none [
    _There is more to you than fits here: see your sheet, in your envelope._
  ] else { text(size, about(character)) }))
}
