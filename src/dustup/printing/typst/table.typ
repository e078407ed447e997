// A table in which no word leaves its cell. Its type shrinks, and then its columns go in parts.

#let sizes = (1, 0.9, 0.8, 0.7)
#let inset = 0.5em
#let alignments = (start: start, center: center, end: end)
#let some-room = "mmmmmm" // for a picture, or a word that is long enough to break anywhere

#let words-of(nodes) = nodes.map(node => {
  if type(node) == str { node } else if node.type == "picture" { " " + some-room + " " } else if node.type == "link" {
    words-of(node.content) + " (" + node.address + ")"
  } else { words-of(node.content) }
}).join(default: "")

// The least and the most that a column could use, in full-sized type. Needs a context.
#let needs(cells) = {
  let widest(texts) = measure(strong(texts.dedup().join("\n", default: ""))).width + 2 * inset.to-absolute() + 1pt
  let texts = cells.map(cell => words-of(cell.content))
  let words = texts.join(" ").replace(regex("\S{25,}"), some-room).split(regex("[ \n]"))
  let least = widest(words)
  // One very long cell should not take all the spare room.
  (least: least, most: calc.max(least, calc.min(widest(texts), 200mm)))
}

// Numbers of columns, for each part. The first column says whose row it is, so every part has it.
#let parts-of(least, room) = {
  let parts = ((0,),)
  for n in range(1, least.len()) {
    let used = parts.last().map(each => least.at(each)).sum()
    if parts.last().len() > 1 and used + least.at(n) > room { parts.push((0,)) }
    parts.last().push(n)
  }
  parts
}

// `draw` lays out a cell.
#let table-of(source, draw) = layout(room => {
  let rows = (source.header, ..source.rows)
  let columns = range(source.alignments.len()).map(n => needs(rows.map(row => row.at(n))))
  for part in parts-of(columns.map(each => each.least), room.width / sizes.last()) {
    let of-part(row) = part.map(n => row.at(n))
    let (least, most) = ("least", "most").map(key => of-part(columns).map(each => each.at(key)).sum())
    let scale = sizes.find(size => size * least <= room.width)
    if scale == none { scale = room.width / least }
    let share = if most > least { calc.min(1, (room.width / scale - least) / (most - least)) } else { 0 }
    set text(scale * 1em)
    table(
      columns: of-part(columns).map(each => scale * (each.least + share * (each.most - each.least))),
      align: of-part(source.alignments).map(name => alignments.at(name)),
      stroke: 0.4pt + luma(140),
      inset: inset,
      fill: (_, row) => if row == 0 { luma(235) },
      table.header(..of-part(source.header).map(cell => strong(draw(cell)))),
      ..source.rows.map(row => of-part(row).map(draw)).flatten(),
    )
  }
})
