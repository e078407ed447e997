system: heist
title: The Night Safe
characters:
  - {name: Ada, nerve: 4, secret: She has a key.}
  - {name: Bo, nerve: 2}
