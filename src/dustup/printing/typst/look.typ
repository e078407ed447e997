// A game's own banner and colour. No text is set in the colour, so any colour can be read.

#let hue(look) = if look.colour == "" { black } else { rgb(look.colour) }

// Pale enough to lie behind black text.
#let wash(look) = if look.colour == "" { luma(228) } else { hue(look).lighten(80%) }

#let game-banner(look, width, height) = image(look.picture, width: width, height: height, fit: "cover")
