// All that goes into one envelope. It starts a new sheet, and shares none with another envelope.
#import "parts.typ": *
#import "card.typ": *
#import "packet.typ": *
#import "slip.typ": facts, slip, slip-size
#import "tag.typ": half, tag

// Needs a context.
#let card-rows(cards) = rows-of-panels(card-area, cards.map(pieces-of).sum(default: ()))

// These pages are shown or change hands, so each has one text, and a strip to cut off.
#let card-notes(name, cards, numbered: note => note) = for each in cards {
  let notes(title, body) = page(
    header: stack(
      spacing: 1mm,
      banner(name, numbered[Cut off this strip. The rest goes with card no. #each.number]),
      line(length: 100%, stroke: dashed),
    ),
    heading(level: 2, title) + text(11pt, body),
  ) + end-of-sheet
  if card-size(each) == none { notes([No. #each.number: #each.name], wording(each)) }
  for part in for-targets(each).filter(part => target-size(part) == none) {
    notes([For the target: #part.name], {
      if part.potion { par(emph[Fold this page with the text inside, and tape it shut.]) }
      target-wording(part)
    })
  }
}

#let street(cards) = context {
  sheets("The street", [Spare cards, for the GMs to place], card-rows(cards))
  card-notes("The street", cards)
}

#let envelope(character) = context {
  let name = character.name + if character.player != "" { " (" + character.player + ")" }
  let note = if character.status == "dead" [DEAD: do not hand this out] else if character.temporary [Temporary character, for #kit.klinik] else [Player's envelope]
  let packets = character.packets.enumerate(start: 1)
  let strips = packets.map(each => packet-strip(character.name, ..each))
  let long = packets.zip(strips).filter(pair => pair.last() == none).map(array.first)
  let numbered(note) = [#note · #page-of(character.id)]
  let pages(kind, note, body) = page(header: banner(name, numbered(note)), background: edge(kind), body)
  sheets(name, numbered(note), (
    (width: half.width, height: 2 * half.height, pieces: (tag(character), slip(character))),
    ..card-rows(character.cards),
    ..strips.filter(strip => strip != none),
    ..rows-of(label-area, long.map(each => packet-label(character.name, ..each))),
  ))
  if slip-size(character) == none {
    pages("sheet", [#note · character sheet], character-sheet(character, facts(character)))
  }
  // A letter or a clue is there to be shown or handed over, so it has nothing else on its back.
  for each in character.documents.sorted(key: each => int(each.personal)) {
    if each.personal { end-of-sheet }
    pages("handout", [#note · handout], handout(each))
  }
  end-of-sheet
  card-notes(name, character.cards, numbered: numbered)
  for (number, packet) in long { packet-pages(character.id, number, packet, pages.with("packet")) }
}
