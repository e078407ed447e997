// Lays out the blocks of dustup.prose, and the sheets and handouts that are made of them.
#import "picture.typ": figure-of
#import "table.typ": table-of

#let grey = luma(90)
#let hairline = 0.4pt + luma(140)
#let caption(body, fill: grey) = text(7pt, fill: fill, tracking: 0.08em, weight: 600, upper(body))

// A word longer than this may break anywhere.
#let long-word = regex("\S{25,}")
// These have no spaces, but typst knows where their lines may break.
#let unspaced = regex("[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]")

// A show rule for `long-word` would be simpler, but typst stops at 512 matches in a paragraph.
#let breakable(it) = {
  if it.text.len() < 25 or not it.text.contains(long-word) { return it }
  let pieces = it.text.replace(long-word, word => {
    let joint = if word.text.contains(unspaced) { "" } else { "\u{0}" }
    word.text.clusters().join(joint)
  }).split("\u{0}")
  if pieces.len() == 1 { it } else { pieces.map(piece => [#piece]).join(box()) }
}

#let running(is-rtl, body) = text(dir: if is-rtl { rtl } else { ltr }, body)

// A text that is not prose, as a block. One that runs right to left begins with this isolate.
#let directed(words, body) = if words.starts-with("\u{2067}") {
  block(width: 100%, running(true, align(start, body)))
} else { body }

#let house-style(body) = {
  set text(10pt, font: ("Libertinus Serif", "DejaVu Sans Mono"), ligatures: false)
  set par(leading: 0.5em)
  set heading(bookmarked: false)
  show heading: set text(13pt)
  show heading: set block(width: 100%, above: 1.3em, below: 0.7em)
  show text: breakable
  body
}

#let styles = (italic: emph, bold: strong, struck: strike, spoiler: highlight.with(fill: luma(215)))

#let inline(nodes) = for node in nodes {
  if type(node) == str { [#node] } else if node.type == "span" and node.style == "code" {
    raw(node.content.join())
  } else if node.type == "span" {
    styles.at(node.style)(inline(node.content))
  } else if node.type == "picture" { figure-of(node.source) } else {
    underline(inline(node.content))
    if node.content not in ((node.address,), (node.address.trim("https://", at: start),)) [ (#node.address)]
  }
}

#let prose(blocks) = for each in blocks {
  set text(dir: if each.rtl { rtl } else { ltr })
  set align(start)
  if each.type == "paragraph" { parbreak() + inline(each.content) + parbreak() } else if each.type == "heading" {
    let size = (1.45em, 1.25em, 1.1em).at(each.level - 1, default: 1em)
    block(width: 100%, above: 1.5em, below: 0.8em, sticky: true, text(size, strong(inline(each.content))))
  } else if each.type == "code" {
    block(width: 100%, stroke: hairline, inset: 0.6em, running(false, raw(each.content.join(), block: true)))
  } else if each.type == "divider" { line(length: 100%, stroke: hairline) } else if each.type == "quote" {
    let side = if each.rtl { "right" } else { "left" }
    block(width: 100%, stroke: ((side): 1.5pt + luma(170)), inset: ((side): 1em, y: 0.3em), prose(each.blocks))
  } else if each.type == "items" {
    let row(item) = (if each.numbered [#item.marker] else [•], prose(item.blocks))
    grid(
      columns: (auto, 1fr), align: (end, start), column-gutter: 0.6em, row-gutter: 0.7em,
      ..each.items.map(row).flatten(),
    )
  } else { table-of(each, cell => running(cell.rtl, [#inline(cell.content)])) }
}

// Whether it can be squeezed on to a small piece: it has no table and no picture.
#let is-plain(nodes) = nodes.all(node => type(node) == str or (
  node.type not in ("table", "picture")
    and ("content", "blocks", "items").all(key => is-plain(node.at(key, default: ())))
))

// Whether they read as well in a column: pictures, ciphers and wide tables need the whole width.
#let suit-columns(nodes) = nodes.all(node => type(node) == str or (
  node.type not in ("picture", "code") and not node.at("rtl", default: false) and if node.type == "table" {
    node.header.len() <= 2 and node.rows.flatten().all(cell => is-plain(cell.content))
  } else { ("content", "blocks", "items").all(key => suit-columns(node.at(key, default: ()))) }
))

// `body` is made of these `blocks`. With `save-paper`, it goes in two columns if that saves a page.
#let reading(head, body, blocks, save-paper: false) = layout(room => {
  let roomy = {
    set text(10.5pt)
    set par(leading: 0.55em, spacing: 0.95em)
    pad(x: 10mm, head + body)
  }
  if not save-paper or blocks.len() > 200 or not suit-columns(blocks) { return roomy }
  set par(spacing: 0.9em)
  let height(it, width) = measure(it, width: width).height / room.height
  let usual = height(roomy, room.width)
  if usual <= 1 { return roomy }
  let close = height(head, room.width - 6mm) + height(body, room.width / 2 - 6mm) / 2
  // Each break wastes a few lines.
  if calc.ceil(1.04 * close) >= calc.ceil(1.04 * usual) { return roomy }
  pad(x: 3mm, head + columns(2, gutter: 6mm, body))
})

#let headline(name) = block(below: 6mm, sticky: true, directed(name, text(22pt, strong(name))))

#let handout(document, ..options) = {
  let head = headline(document.name) + if document.picture != none { figure-of(document.picture) }
  reading(head, prose(document.body), document.body, ..options)
}

// `facts` are pairs of a label and a value.
#let character-sheet(character, facts, ..options) = {
  let head = {
    headline(character.name)
    let row((label, value)) = (text(fill: grey, label), value)
    let labels = if facts.any(((label, _)) => label.len() > 25) { 35% } else { auto }
    grid(columns: (labels, 1fr), column-gutter: 4mm, row-gutter: 0.7em, ..facts.map(row).flatten())
  }
  if character.portrait != none {
    let portrait = image(character.portrait, width: 40mm, height: 50mm, fit: "contain")
    head = grid(columns: (1fr, auto), column-gutter: 6mm, head, portrait)
  }
  let body = for (label, blocks) in (("Everyone knows", character.public), ("Only you know", character.secret)) {
    if blocks == () { continue }
    block(above: 7mm, below: 3mm, width: 100%, sticky: true, stroke: (bottom: hairline), inset: (bottom: 1.5mm), caption(label))
    prose(blocks)
  }
  reading(block(below: 6mm, head), [#body], character.public + character.secret, ..options)
}
