// The GM's list of who holds what.
#import "parts.typ": *

#let held(cards) = cards.map(card => {
  let left = if card.uses != none [ (#plural(card.uses, "use"))]
  [#code(card.number, 7.5pt)~#card.name#left]
}).join([ · ])

#let row(character) = (
  {
    strong(character.name)
    let note = if character.temporary { "temporary" } else { character.player }
    if note != "" { linebreak() + text(fill: grey, note) }
  },
  code(character.tag, 8.5pt),
  str(character.ov),
  str(character.dv),
  character.status,
  held(character.cards),
)

#let holdings(characters, street) = page(header: banner(kit.title, [For the GMs alone]), background: edge("gms"), {
  text(20pt)[*Who holds what*]
  block(above: 3mm, text(fill: grey)[As the game stood when this kit was printed for #kit.address])
  set text(9pt)
  table(
    columns: (48mm, auto, auto, auto, auto, 1fr),
    align: (left, left, right, right, left, left),
    stroke: (x: none, y: hairline),
    inset: (x: 1.6mm, y: 1.8mm),
    table.header(..([Character], [Tag], [OV], [DV], [Status], [Cards]).map(caption)),
    ..characters.map(row).flatten(),
    table.cell(colspan: 5)[*The street*],
    if street == () { text(fill: grey)[nothing] } else { held(street) },
  )
})
