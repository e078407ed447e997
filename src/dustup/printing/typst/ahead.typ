// One player's sheet and handouts, to read before the game.
#import "look.typ": *
#import "prose.typ": *

#let (title, look, paper, sheet) = json(bytes(sys.inputs.data))

#set document(title: title + ": " + sheet.name)
#set page(
  paper: paper,
  margin: (x: 14mm, y: 22mm),
  header: pad(x: 12mm, text(8pt, fill: grey)[#title #h(1fr) For the player of #sheet.name alone]),
  numbering: "1",
)
#show: house-style

#if look.picture != none { pad(x: 12mm, game-banner(look, 100%, 32mm)) }
#if look.colour != "" { pad(x: 12mm, line(length: 100%, stroke: 2pt + hue(look))) }
#character-sheet(sheet, sheet.facts)
#for each in sheet.documents {
  pagebreak()
  handout(each)
}
