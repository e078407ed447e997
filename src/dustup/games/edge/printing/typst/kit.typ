// The whole kit, in the order in which it comes off the printer.
#import "parts.typ": *
#import "envelope.typ": envelope, envelope-of
#import "fight-slip.typ": fight-slips
#import "holdings.typ": holdings
#import "rules.typ": rules

#let (sides, above, below) = (
  a4: (12mm, 22.5mm, 22.5mm),
  us-letter: (14.95mm, 16mm, 11.4mm),
).at(kit.paper)

#set document(title: kit.title + ": print kit")
#set page(paper: kit.paper, margin: (x: sides, top: above, bottom: below))
#set text(10pt, font: ("Libertinus Serif", "DejaVu Sans Mono"), ligatures: false)
#set par(leading: 0.5em)
#set heading(bookmarked: false)
#show heading: set text(13pt)
#show heading: set block(width: 100%, above: 1.3em, below: 0.7em)
#show long-word: word => word.text.clusters().map(box).join()

#for character in kit.characters.sorted(key: each => int(each.temporary)) {
  envelope-of(character)
}
#if kit.whole {
  if kit.street != () { envelope("The street", [For the GMs], none, kit.street) }
  fight-slips
  rules
  holdings
}
