# A game takes the first few of the cast, so nobody's text depends on anyone after the second.
system: edge
title: The Reading of the Will
cards:
  - {name: Fire Poker, kind: weapon, ov: 2, text: "It has settled three estates already."}
  - {name: Cake Slice, kind: weapon, ov: 1, text: "Silver, and not yet yours."}
  - {name: Uncle's Blunderbuss, kind: weapon, ov: 4, uses: 1, text: "Loaded with the missing teaspoons."}
  - {name: Mourning Tweeds, kind: armour, dv: 2, text: "Proof against rain, thorns and remorse."}
  - {name: Tea Tray, kind: armour, dv: 1, text: "Nobody looks at whoever is behind it."}
  - {name: Smelling Salts, kind: gear, cures: The Vapours, uses: 2, text: "They would wake anyone but Uncle."}
  - {name: Servants' Stair Key, kind: gear, effect: escape, uses: 1, text: "You were never in the room."}
  - {name: The Will, kind: gear, text: "The heir's name is in pencil. Whoever holds this at the end inherits."}
  - {name: The Vapours, kind: condition, ov: -1, dv: -1, text: "It is all too much."}
  - {name: Cutting Remark, kind: ability, foe_dv: -2, text: "You have been saving it since the christening."}
  - {name: Funeral Sherry, kind: whammy, inflicts: The Vapours, text: "It was opened for the last funeral. You have The Vapours."}
characters:
  - name: Mr Codicil
    ov: 2
    dv: 3
    cards: [The Will, Mourning Tweeds, Servants' Stair Key]
    public: The family's solicitor. He charges for pauses.
    secret: You have the will, and an eraser. Promise it to everybody, and keep it.
  - name: Aunt Lavinia
    ov: 3
    dv: 2
    cards: [Fire Poker, Cutting Remark, Smelling Salts]
    public: The sister of the deceased. She has worn black for years, in hope.
    secret: You saw Mr Codicil pocket the will. Get it without being seen to want it.
  - name: Cousin Bertie
    ov: 3
    dv: 2
    cards: [Uncle's Blunderbuss, Funeral Sherry]
    public: The favourite nephew, according to Cousin Bertie.
    secret: You have already sold the house, twice. Both buyers come tomorrow.
  - name: Mrs Dunnock
    ov: 2
    dv: 3
    cards: [Tea Tray, Cake Slice, Surprise]
    public: The housekeeper. She knows where everything is buried, and dusts it.
    secret: The old man died in March. You have been signing his letters, and improving them.
  - name: Doctor Fell
    ov: 2
    dv: 2
    cards: [Smelling Salts, Funeral Sherry, Mourning Tweeds]
    public: The family's doctor. He thought that the patient was looking better.
    secret: You are a vet. Back whoever will keep you on, and make sure that they win.
  - name: The Stranger
    ov: 3
    dv: 3
    cards: [Cake Slice, Gang Up]
    public: Has the family nose, and will not say where from.
    secret: You came to read the meter. It has gone too far to say so, and it is a lovely house.
  - name: Little Agatha
    ov: 2
    dv: 2
    cards: [Cutting Remark, Surprise, Servants' Stair Key]
    public: A great-niece, aged forty. Nobody has looked at her lately.
    secret: You want only the parrot, which knows the number of the safe. Trade anything for it.
  - name: Major Bluster
    ov: 3
    dv: 2
    cards: [Fire Poker, Tea Tray, Gang Up]
    public: An old comrade of the deceased, from a war that varies.
    secret: You are at the wrong funeral. Never retreat.
handouts:
  - title: The invitation
    to: [everyone]
    text: Uncle Horace is dead, and has left everything to **whoever holds the will in one hour**. There will be sandwiches.
