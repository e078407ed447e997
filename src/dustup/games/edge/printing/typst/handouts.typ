// The handouts that are in no character's envelope, and the lists.
#import "parts.typ": *
#import "packet.typ": *

#let common(each) = leaves(kit.title, [For everyone · copy it freely], handout(each), kind: "public")

#let for-gms(each) = leaves(kit.title, [For the GMs alone], handout(each), kind: "gms")

#let held((number, each)) = context {
  let (name, note) = ("Handout " + str(number), [The GMs keep this until they release it])
  if each.open_when == "" { return leaves(name, note, handout(each.document)) }
  let packet = (after: none, open_when: each.open_when, document: each.document)
  let strip = packet-strip(name, number, packet)
  if strip != none { return sheets(name, note, (strip,)) }
  sheets(name, note, rows-of(label-area, (packet-label(name, number, packet),)))
  packet-pages("held", number, packet, (note, body) => page(header: banner(name, note), background: edge("packet"), body))
}

#let held-list(all) = gms-page([Handouts to release], table(
  columns: (auto, 1fr, 1fr),
  stroke: (x: none, y: hairline),
  inset: (x: 1.6mm, y: 1.8mm),
  table.header(..([No.], [Title], [For]).map(caption)),
  ..all.enumerate(start: 1).map(((n, each)) => ([#n], each.name, each.to.join(", ", default: "whoever you choose"))).flatten(),
))

#let set-up(all) = gms-page([Setting up, room by room], columns(3, {
  set text(9pt)
  for room in all.map(each => each.location).dedup() {
    let name = if room == "" [No location given] else { room }
    block(width: 100%, above: 4mm, below: 2mm, sticky: true, stroke: (bottom: hairline), inset: (bottom: 1mm), text(11pt, strong(name)))
    for each in all.filter(each => each.location == room) {
      let readers = if each.to != () [, for #each.to.join(", ")]
      block(spacing: 1.5mm, breakable: false, grid(
        columns: (4mm, 12mm, 1fr), tick, code(each.code, 8pt), [#each.name #text(fill: grey)[(#each.what#readers)]],
      ))
    }
  }
}))

#let cast(all) = page(header: banner(kit.title, [For everyone · copy it freely]), {
  block(below: 5mm, text(20pt)[*The cast*])
  columns(2, for each in all {
    let about = {
      set text(9pt)
      set par(spacing: 0.6em)
      par[#text(11pt, strong(each.name)) #h(1mm) #text(fill: grey, each.pronouns)]
      let known = prose(each.public)
      if is-plain(each.public) and each.public.len() < 20 { known } else [_Scan their tag to read what everyone knows._ #parbreak()]
      each.public_facts.map(((label, value)) => [#label: #value]).join([ · ])
    }
    block(below: 5mm, if each.portrait == none { about } else {
      grid(columns: (16mm, 1fr), column-gutter: 3mm, image(each.portrait, width: 16mm, height: 20mm, fit: "contain"), about)
    })
  })
})
