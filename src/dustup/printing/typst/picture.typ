// A picture within prose. One of its pixels is a point, unless that is too large for the page.

#let tallest = 190mm
#let overlap = 5mm // so that a line which is cut in one part is whole in the next

#let starts(whole, part) = range(calc.ceil((whole - overlap) / (part - overlap))).map(n => n * (part - overlap))

// A long screenshot, in columns as wide as a phone.
#let in-columns(path, shape, room) = {
  let width = calc.min(shape.width, 78mm, room)
  let height = width * (shape.height / shape.width)
  set par(leading: 4mm)
  set text(dir: ltr)
  starts(height, tallest).map(y => box(
    width: width, height: calc.min(tallest, height), clip: true,
    place(top + left, dy: -y, box(height: height, image(path, width: width, height: height))),
  )).join(h(4mm, weak: true))
}

// A panorama, in rows. A banner or an ornament is too low to count as one.
#let in-rows(path, shape, room) = {
  let height = calc.min(shape.height, 60mm)
  let width = height * (shape.width / shape.height)
  for x in starts(width, room) {
    block(
      width: calc.min(room, width - x), height: height, clip: true, breakable: false,
      place(top + left, dx: -x, box(width: width, image(path, width: width, height: height))),
    )
  }
}

#let figure-of(path) = layout(room => {
  let shape = measure(image(path))
  let (width, height) = shape
  let roomy = room.width > 70mm
  if roomy and height > 3 * width and height > 1000pt {
    in-columns(path, shape, room.width)
  } else if roomy and width > 5 * height and height > 700pt {
    in-rows(path, shape, room.width)
  } else {
    let scale = calc.min(1, room.width / width, tallest / height)
    block(width: 100%, breakable: false, align(center, image(path, width: width * scale)))
  }
})
