// Lays out the blocks of dustup.prose, and the sheets and handouts that are made of them.

#let grey = luma(90)
#let hairline = 0.4pt + luma(140)
#let caption(body, fill: grey) = text(7pt, fill: fill, tracking: 0.08em, weight: 600, upper(body))

// A word longer than this may break anywhere.
#let long-word = regex("\S{25,}")

#let house-style(body) = {
  set text(10pt, font: ("Libertinus Serif", "DejaVu Sans Mono"), ligatures: false)
  set par(leading: 0.5em)
  set heading(bookmarked: false)
  show heading: set text(13pt)
  show heading: set block(width: 100%, above: 1.3em, below: 0.7em)
  show long-word: word => word.text.clusters().map(box).join()
  body
}

#let figure-of(path) = block(width: 100%, breakable: false, align(center, context {
  let (width, height) = measure(image(path))
  layout(room => image(path, width: width * calc.min(1, room.width / width, 190mm / height)))
}))

#let styles = (italic: emph, bold: strong, struck: strike, spoiler: highlight.with(fill: luma(215)))

#let inline(nodes) = for node in nodes {
  if type(node) == str { [#node] } else if node.type == "span" {
    styles.at(node.style)(inline(node.content))
  } else if node.type == "picture" { figure-of(node.source) } else {
    underline(inline(node.content))
    if node.content != (node.address,) [ (#node.address)]
  }
}

#let alignments = (start: start, center: center, end: end)

#let prose(blocks) = for each in blocks {
  if each.type == "paragraph" { parbreak() + inline(each.content) + parbreak() } else if each.type == "heading" {
    let size = (1.45em, 1.25em, 1.1em).at(each.level - 1, default: 1em)
    block(above: 1.5em, below: 0.8em, sticky: true, text(size, strong(inline(each.content))))
  } else if each.type == "divider" { line(length: 100%, stroke: hairline) } else if each.type == "quote" {
    block(stroke: (left: 1.5pt + luma(170)), inset: (left: 1em, y: 0.3em), prose(each.blocks))
  } else if each.type == "items" {
    let row(item) = (if each.numbered [#item.marker] else [•], prose(item.blocks))
    grid(
      columns: (auto, 1fr), align: (end, start), column-gutter: 0.6em, row-gutter: 0.7em,
      ..each.items.map(row).flatten(),
    )
  } else {
    set text(calc.min(1, calc.max(0.5, 8 / each.alignments.len())) * 1em)
    table(
      columns: each.alignments.len(),
      align: each.alignments.map(name => alignments.at(name)),
      stroke: hairline,
      inset: 0.5em,
      fill: (_, row) => if row == 0 { luma(235) },
      table.header(..each.header.map(cell => strong([#inline(cell)]))),
      ..each.rows.map(row => row.map(cell => [#inline(cell)])).flatten(),
    )
  }
}

// Whether it can be squeezed on to a small piece: it has no table and no picture.
#let is-plain(nodes) = nodes.all(node => type(node) == str or (
  node.type not in ("table", "picture")
    and ("content", "blocks", "items").all(key => is-plain(node.at(key, default: ())))
))

#let reading(body) = {
  set text(11pt)
  set par(leading: 0.6em, spacing: 1em)
  pad(x: 12mm, body)
}

#let headline(name) = block(below: 6mm, sticky: true, text(22pt, strong(name)))

#let handout(document) = reading({
  headline(document.name)
  if document.picture != none { figure-of(document.picture) }
  prose(document.body)
})

// `facts` are pairs of a label and a value.
#let character-sheet(character, facts) = reading({
  let head = {
    headline(character.name)
    let row((label, value)) = (text(fill: grey, label), value)
    let labels = if facts.any(((label, _)) => label.len() > 25) { 35% } else { auto }
    grid(columns: (labels, 1fr), column-gutter: 4mm, row-gutter: 0.7em, ..facts.map(row).flatten())
  }
  if character.portrait == none { head } else {
    let portrait = image(character.portrait, width: 40mm, height: 50mm, fit: "contain")
    grid(columns: (1fr, auto), column-gutter: 6mm, head, portrait)
  }
  for (label, blocks) in (("Everyone knows", character.public), ("Only you know", character.secret)) {
    if blocks == () { continue }
    block(above: 7mm, below: 3mm, width: 100%, sticky: true, stroke: (bottom: hairline), inset: (bottom: 1.5mm), caption(label))
    prose(blocks)
  }
})
