system: edge
title: Last Ferry from Gull Point

cards:
  # Weapons
  - {name: Boat Hook, kind: weapon, ov: 2, text: "Six feet of persuasion, brass at one end."}
  - {name: Frozen Halibut, kind: weapon, ov: 3, dv: -1, text: "Hits hard. It takes both hands, and it is thawing."}
  - {name: Signal Pistol, kind: weapon, ov: 4, uses: 1, text: "One flare. The whole harbour will know."}
  - {name: Drowned Man's Cutlass, kind: weapon, ov: 3, traits: [Drowned], attached: [Sea Legs], text: "It drips, even indoors."}
  - {name: Tin Opener, kind: weapon, ov: 4, against: Clockwork, text: "Harmless to anyone not sold in a tin."}
  - {name: Duelling Umbrella, kind: weapon, ov: 1, dv: 1, text: "Closed, a rapier. Open, a wall."}
  # Armour
  - {name: Cork Life Jacket, kind: armour, dv: 2, text: "Last inspected by someone who has since sunk."}
  - {name: Brass Diving Helmet, kind: armour, dv: 4, ov: -1, automatic: false, text: "Splendid, given time to bolt it on."}
  - {name: Oilskin Coat, kind: armour, dv: 1, immune: [Seasick], text: "Nothing gets in, and no smell gets out."}
  # Gear
  - {name: Bag of Marbles, kind: gear, foe_ov: -2, uses: 2, text: "On a wet pier, a weapon of mass embarrassment."}
  - {name: Foghorn in a Can, kind: gear, effect: escape, uses: 1, text: "When their ears stop ringing, you are gone."}
  - {name: Lump of Rock Salt, kind: gear, immune: [Drowned], text: "The drowned cannot abide it. Nobody has asked why."}
  - {name: Stuffed Albatross, kind: gear, attached: [Ill Omen, Surprise], text: "Nobody expects it. Nobody wants it, either."}
  - {name: Harbourmaster's Whistle, kind: gear, stealable: false, attached: [Gang Up], text: "Swallowed years ago. It still works."}
  - {name: The Last Ticket, kind: gear, text: "Admits one. Whoever holds it at midnight sails."}
  - {name: Ginger Biscuits, kind: gear, cures: Seasick, uses: 3, text: "The floor stops moving. You feel almost human."}
  # Conditions
  - {name: Sea Legs, kind: condition, dv: 1, automatic: true, text: "You sway, and the blow goes by."}
  - {name: Seasick, kind: condition, ov: -1, dv: -1, text: "The ferry has not even left."}
  - {name: Ill Omen, kind: condition, dv: -1, text: "Sailors cross the street to avoid you."}
  - {name: Nine Cups of Tea, kind: condition, ov: 1, dv: 1, text: "You can hear colours."}
  - {name: Nothing Left to Lose, kind: condition, ov: 2, text: "Your luggage has sailed without you."}
  - {name: Sleeps with the Fishes, kind: condition, effect: kill, text: "Play it on someone you have just seen popped. They will not be back."}
  # Abilities, besides the built-in Gang Up and Surprise
  - {name: Withering Stare, kind: ability, foe_dv: -2, text: "You feel six years old, and in the wrong queue."}
  - {name: Siren Song, kind: ability, uses: 2, text: "Follow the singer for five minutes, and agree with all that they say."}
  - {name: Walk Through Walls, kind: ability, effect: escape, text: "You leave only a damp patch."}
  - {name: Wound Up Tight, kind: ability, ov: 2, dv: 1, uses: 3, text: "Three turns left on the key."}
  # Whammies
  - {name: Dodgy Oyster, kind: whammy, inflicts: Seasick, text: "It tasted of Tuesday. You are now Seasick."}
  - {name: Rogue Wave, kind: whammy, ov: 2, foe_dv: -1, text: "Out of a flat calm. You are soaked: go and wring something out."}
  - {name: Gull Strike, kind: whammy, dv: 1, foe_ov: -2, text: "They came for the chips. Drop what you are eating."}
  - {name: Customs Inspection, kind: whammy, text: "Tell whoever played this, truthfully, one thing that you carry."}

characters:
  - name: Captain Odile Marsh
    ov: 3
    dv: 3
    cards: [Boat Hook, Nine Cups of Tea, Ginger Biscuits]
    public: Master of the ferry. She has promised the last berth to four people.
    secret: You have never been to sea. The ferry has always known the way by itself.
    gm_notes: A good first duel is Odile attacking Barnaby. With every card shown, she wins by one.
  - name: Barnaby Quill
    ov: 2
    dv: 3
    cards: [Cork Life Jacket, The Last Ticket, Customs Inspection]
    public: The ticket clerk. His window has said "Back in five minutes" since spring.
    secret: You kept the last ticket for yourself. Look as if you are searching for it too.
  - name: The Widow Brine
    ov: 2
    dv: 2
    traits: [Drowned]
    cards: [Drowned Man's Cutlass, Surprise, Walk Through Walls]
    public: She has waited on the pier for eighty years, and does not look a day over damp.
    secret: It was you who drowned, and your husband who waited. Find out what became of him.
    gm_notes: Neither her Surprise nor her cutlass works on whoever holds the rock salt.
  - name: Mister Tock
    ov: 4
    dv: 4
    traits: [Clockwork]
    immune: [Siren Song, Seasick]
    cards: [Wound Up Tight, Duelling Umbrella]
    public: A very punctual gentleman, who ticks.
    secret: Your key is on the mainland, and you run down at dawn.
  - name: Harbourmaster Okoro
    ov: 3
    dv: 4
    cards: [Harbourmaster's Whistle, Oilskin Coat, Signal Pistol]
    public: The law at Gull Point, as far as the low-water mark.
    secret: You sold the lighthouse. The buyer is coming tonight to collect it.
  - name: Pip Winkle
    ov: 1
    dv: 2
    cards: [Gang Up, Bag of Marbles, Foghorn in a Can, Gull Strike]
    public: Runs the pier's urchins, and the pier.
    secret: You are forty-three. It started as a way to pay half fare.
  - name: Great-Aunt Zenobia
    ov: 2
    dv: 3
    immune: [Surprise]
    cards: [Withering Stare, Duelling Umbrella, Sleeps with the Fishes]
    public: Somebody's aunt. Nobody has dared to ask whose.
    secret: You are the best assassin of your generation, and have mislaid the client's note.
    gm_notes: She holds the only kill card. If she asks, the note said "the one with the ticket".
  - name: Chef Anatole
    ov: 3
    dv: 2
    cards: [Frozen Halibut, Tin Opener, Dodgy Oyster, Dodgy Oyster]
    public: Keeps the Terminal Café, and sees nothing wrong with its name.
    secret: A food critic is here in disguise. They must not reach the mainland.
  - name: Dr Ingrid Fathom
    ov: 2
    dv: 2
    immune: [Rogue Wave]
    cards: [Brass Diving Helmet, Cork Life Jacket, Lump of Rock Salt]
    public: A marine biologist who will not stand with her back to the water.
    secret: You took something's egg. It is in your hat, and it is getting warm.
  - name: Marina del Rey
    ov: 2
    dv: 3
    traits: [Drowned]
    cards: [Siren Song, Rogue Wave, Sea Legs]
    public: The lounge singer. Her gowns are all very long.
    secret: You want the ferry on the rocks, but have grown fond of the captain.
  - name: Lucky Jonah
    ov: 3
    dv: 3
    cards: [Stuffed Albatross, Seasick, Nothing Left to Lose]
    public: Sole survivor of eleven shipwrecks, and keen to travel again.
    secret: The curse goes with the bird. Get somebody to accept it as a gift.
  - name: Søren Nobody
    ov: 2
    dv: 4
    cards: [Oilskin Coat, Gull Strike, Ginger Biscuits, Boat Hook]
    public: An ordinary passenger, with an ordinary notebook.
    secret: You are the food critic. One star.

  - name: An Enormous Gull
    temporary: true
    ov: 3
    dv: 1
    cards: [Surprise]
    public: It has seen your chips.
    secret: You can say only "Mine", but you can say it in many ways.
  - name: Lost Day-Tripper
    temporary: true
    ov: 1
    dv: 3
    cards: [Cork Life Jacket]
    public: Thinks that this is the queue for the aquarium.
    secret: Photograph everything. Ask people to do that again, but smiling.
  - name: Off-Duty Stoker
    temporary: true
    ov: 3
    dv: 2
    cards: [Gang Up]
    public: Will join any side of any argument.
    secret: You have seen what the ferry's engine really burns, and would like to forget.
