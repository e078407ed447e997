// Some parts of the kit, in the order in which they come off the printer.
#import "parts.typ": *
#import "envelope.typ": envelope, street
#import "fight-slip.typ": fight-slips
#import "handouts.typ": cast, common, for-gms, held, held-list, set-up
#import "holdings.typ": holdings
#import "rules.typ": rules
#import "signs.typ": sign-texts, signs

#let (sides, above, below) = (
  a4: (12mm, 22.5mm, 22.5mm),
  us-letter: (14.95mm, 16mm, 11.4mm),
).at(kit.paper)

#let layouts = (
  envelope: envelope,
  street: street,
  signs: signs,
  sign-texts: sign-texts,
  set-up: set-up,
  cast: cast,
  for-gms: for-gms,
  common: common,
  held: held,
  held-list: held-list,
  // Those for everyone can share a sheet, and so can those for the GMs.
  last: data => {
    fight-slips
    rules
    if data.cast != () { cast(data.cast) }
    end-of-sheet
    if data.set_up != () { set-up(data.set_up) }
    holdings(data.characters, data.street)
  },
)

#set document(title: kit.title + ": print kit")
#set page(paper: kit.paper, margin: (x: sides, top: above, bottom: below))
#show: house-style

#for (name, data) in kit.parts { layouts.at(name)(data) + end-of-sheet }
