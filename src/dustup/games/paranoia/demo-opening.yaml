# The first round, which then waits only for the first two Troubleshooters.
- do: open_scene
  name: The Canteen
  tension: 5
  characters: [Brisk-R-TEA, Snitch-R-UPP, Mopp-R-BKT, Glee-R-YAY, Fuse-R-POP, Lens-R-CAP,
    Vetch-Y-FRM, Servobot Doreen, The Soup]
- do: post
  voice: The Computer
  text: >-
    Troubleshooters! A rumour says that the soup in Vat 9 has been *moving*. The soup is fine.
    Find whoever started the rumour. It is one of you.
- {do: open_round}
- {as: Mopp-R-BKT, do: declare, text: I stand in front of Vat 9 and hum loudly.}
- {as: Glee-R-YAY, do: declare, text: I start a song about soup., skill: Management}
- {as: Fuse-R-POP, do: declare, text: I get under a table. It apologises.}
- {as: Lens-R-CAP, do: declare, text: I point the camera at Brisk and Snitch. Act natural!}
