// All that goes into one envelope. It starts a new sheet, and shares none with another envelope.
#import "parts.typ": *
#import "card.typ": card, card-area, card-size, wording
#import "slip.typ": about, slip, slip-size
#import "tag.typ": half, tag

// `character` is none for the street, which has only cards.
#let envelope(name, note, character, cards) = context {
  let rows = cards.chunks(3).map(three => (..card-area, pieces: three.map(card)))
  let notes = ()
  if character != none {
    let pieces = (tag(character), slip(character))
    rows.insert(0, (width: half.width, height: 2 * half.height, pieces: pieces))
    if slip-size(character) == none { notes.push(([About you], about(character))) }
  }
  for each in cards.filter(each => card-size(each) == none) {
    notes.push(([No. #each.number: #each.name], wording(each)))
  }
  sheets(name, note, rows)
  if notes != () {
    page(header: banner(name, [#note · notes]), for (title, body) in notes {
      heading(level: 2, title)
      text(11pt, body)
    })
  }
}

#let envelope-of(character) = {
  let name = character.name + if character.player != "" { " (" + character.player + ")" }
  let note = if character.temporary [Temporary character, for the Klinik] else [Player's envelope]
  envelope(name, note, character, character.cards)
}
