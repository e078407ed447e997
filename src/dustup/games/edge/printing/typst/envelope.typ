// All that goes into one envelope. It starts a new sheet, and shares none with another envelope.
#import "parts.typ": *
#import "card.typ": *
#import "slip.typ": facts, slip, slip-size
#import "tag.typ": half, tag

#let label-area = (width: 62mm, height: 35mm)

#let in-words(ms) = {
  let left = calc.quo(ms, 1000)
  let parts = for (unit, seconds) in (day: 86400, hour: 3600, minute: 60, second: 1) {
    if left >= seconds { (plural(calc.quo(left, seconds), unit),) }
    left = calc.rem(left, seconds)
  }
  if parts == none [At the start] else { parts.join(" ") }
}

// The outside of a sealed packet. Even its title could give something away.
#let packet-label(name, number, packet) = {
  band[#caption(fill: black)[Sealed packet #number]]
  at(4mm, 9mm, fitted(name, 54mm, 6mm, 11pt))
  at(4mm, 17mm, block(width: 54mm, [
    #caption(if packet.after == 0 [Open] else [Do not open until]) \
    #text(if calc.rem(packet.after, 60000) == 0 { 15pt } else { 10pt }, strong(in-words(packet.after))) \
    #if packet.after > 0 { caption[after the game starts] }
  ]))
}

// Needs a context.
#let card-rows(cards) = rows-of(card-area, {
  cards.map(each => (card(each), ..for-targets(each).map(target-card))).flatten()
})

// These pages are shown or change hands, so each has one text, and a strip to cut off.
#let card-notes(name, cards, numbered: note => note) = for each in cards {
  let notes(title, body) = page(
    header: stack(
      spacing: 1mm,
      banner(name, numbered[Cut off this strip. The rest goes with card no. #each.number]),
      line(length: 100%, stroke: (thickness: 0.5pt, dash: "dashed")),
    ),
    heading(level: 2, title) + text(11pt, body),
  ) + end-of-sheet
  if card-size(each) == none { notes([No. #each.number: #each.name], wording(each)) }
  for part in for-targets(each).filter(part => target-size(part) == none) {
    notes([For the target: #part.name], target-wording(part))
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
  let numbered(note) = [#note · #page-of(character.id)]
  let pages(note, body) = page(header: banner(name, numbered(note)), body)
  sheets(name, numbered(note), (
    (width: half.width, height: 2 * half.height, pieces: (tag(character), slip(character))),
    ..card-rows(character.cards),
    ..rows-of(label-area, packets.map(each => packet-label(character.name, ..each))),
  ))
  if slip-size(character) == none {
    pages([#note · character sheet], character-sheet(character, facts(character)))
  }
  for each in character.documents { pages([#note · handout], handout(each)) }
  end-of-sheet
  card-notes(name, character.cards, numbered: numbered)
  for (number, packet) in packets {
    let sides = counter("sides of packet " + str(number) + " of " + character.id)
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
}
