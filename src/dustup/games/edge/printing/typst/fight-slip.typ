// A blank record of a fight on paper, for a GM to enter later.
#import "parts.typ": *

#let fight-slip = pad(5mm, {
  set text(9pt)
  set block(spacing: 3mm)
  let blank = box(width: 1fr, stroke: (bottom: hairline))
  let side(who, value) = (
    table.cell(colspan: 2, caption(who)),
    caption[Tag code],
    table.cell(colspan: 2, caption[Cards revealed, by number]),
    caption[Final #value],
  )
  let boxes(heights, ..cells) = table(
    columns: (1fr, 1fr, 20mm), rows: heights, stroke: hairline, inset: 1.5mm, ..cells,
  )
  [#text(15pt)[*Fight slip*] #h(22mm) #caption[Time] #blank]
  boxes((10mm, 12mm), ..side("Beater", "OV"))
  boxes((10mm, 12mm), ..side("Allies, in turn order", "OVs"))
  boxes((10mm, 12mm), ..side("Victim", "DV"))
  set par(spacing: 4.6mm)
  v(1mm)
  [
    #tick Surprise #h(1fr) #tick Victim escaped #h(1fr) #tick Nobody popped

    #caption[Popped] #blank

    #caption[Kill card, and on whom] #blank

    #caption[Loot goes to] #blank

    #text(fill: grey)[_Take this slip to #kit.klinik;._] #h(1fr) #tick Entered by a GM
  ]
})

#let fight-slips = {
  let row = (width: area.width / 2, height: area.height / 2, pieces: (fight-slip,) * 2)
  sheets("Blank fight slips", [For players without a phone], (row,) * 4)
}
