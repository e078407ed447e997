// All that goes into one envelope. It starts a new sheet, and shares none with another envelope.
#import "parts.typ": *
#import "card.typ": card, card-area, card-size, wording
#import "slip.typ": about, slip, slip-size
#import "tag.typ": half, tag

// `character` is none for the street, which has only cards.
#let envelope(name, note, character, cards) = context {
  let rows = cards.chunks(3).map(three => (..card-area, pieces: three.map(card)))
  if character != none {
    let pieces = (tag(character), slip(character))
    rows.insert(0, (width: half.width, height: 2 * half.height, pieces: pieces))
  }
  sheets(name, note, rows)
  let notes(header, title, body) = page(header: header, {
    heading(level: 2, title)
    text(11pt, body)
  })
  if character != none and slip-size(character) == none {
    notes(banner(name, [#note · notes]), [About you], about(character))
  }
  // These pages change hands with their cards, so each has one card, and a strip to cut off.
  for each in cards.filter(each => card-size(each) == none) {
    let header = stack(
      spacing: 1mm,
      banner(name, [Cut off this strip. The rest goes with card no. #each.number]),
      line(length: 100%, stroke: (thickness: 0.5pt, dash: "dashed")),
    )
    notes(header, [No. #each.number: #each.name], wording(each))
  }
}

#let envelope-of(character) = {
  let name = character.name + if character.player != "" { " (" + character.player + ")" }
  let note = if character.status == "dead" [DEAD: do not hand this out] else if character.temporary [Temporary character, for the Klinik] else [Player's envelope]
  envelope(name, note, character, character.cards)
}
