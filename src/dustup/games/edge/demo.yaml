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
  - {name: Siren Song, kind: ability, uses: 2, text: "Follow the singer for five minutes, and agree with all that they say.", target_text: "What a voice! Follow the singer for five minutes. Everything they say is a splendid idea."}
  - {name: Walk Through Walls, kind: ability, effect: escape, text: "You leave only a damp patch."}
  - {name: Wound Up Tight, kind: ability, ov: 2, dv: 1, uses: 3, text: "Three turns left on the key."}
  # Whammies
  - {name: Dodgy Oyster, kind: whammy, inflicts: Seasick, text: "It tasted of Tuesday. You are now Seasick."}
  - {name: Rogue Wave, kind: whammy, ov: 2, foe_dv: -1, text: "Out of a flat calm. You are soaked: go and wring something out."}
  - {name: Gull Strike, kind: whammy, dv: 1, foe_ov: -2, text: "They came for the chips. Drop what you are eating."}
  - {name: Customs Inspection, kind: whammy, text: "Tell whoever played this, truthfully, one thing that you carry."}
  # For the plot. Spare copies start on the street, and the GM's briefing says where each goes.
  - name: Blackmail
    kind: condition
    playable: true
    lasts: 20m
    text: Play this on someone whose secret you have learned, and name one favour.
    target_text: They know. Do the favour that they name, and do not attack them until this wears off.
  - {name: Soaked to the Skin, kind: condition, dv: -1, lasts: 10m, text: "You squelch. It will dry."}
  - name: Bucket of Bilge
    kind: whammy
    inflicts: Soaked to the Skin
    spare: 2
    location: The pier
    text: Do not look at what is swimming in it.
    target_text: Something cold goes down your neck, and wriggles. You are Soaked to the Skin.
  - {name: Small Brass Key, kind: gear, spare: 1, location: With the GM, text: "It would wind a clock about the size of a gentleman."}
  - {name: Deeds to the Lighthouse, kind: gear, spare: 1, location: With the GM, text: "The bearer decides whether the lamp is lit."}
  - {name: Pot of Strong Tea, kind: gear, cures: Soaked to the Skin, uses: 2, spare: 1, location: The café, text: "The spoon stands up in it."}
  # Two potions that look alike
  - name: Bottled seawater
    shown_as: Green Bottle
    kind: gear
    uses: 1
    inflicts: Seasick
    spare: 1
    location: The café
    text: The label has soaked off. Drink it, or stand someone a drink.
    target_text: It is the harbour, bottled. You are now [[Seasick]].
  - name: Navy rum
    shown_as: Green Bottle
    kind: gear
    uses: 1
    spare: 1
    location: The pier
    text: The label has soaked off. Drink it, or stand someone a drink.
    target_text: It is excellent rum. Add 2 to your Nerve, and tell someone a secret.

characters:
  - name: Captain Odile Marsh
    pronouns: she/her
    ov: 3
    dv: 3
    cards: [Boat Hook, Nine Cups of Tea, Ginger Biscuits]
    public: Master of the ferry. She has promised the last berth to four people.
    secret: You have never been to sea. The ferry has always known the way by itself. [[Marina del Rey]] keeps asking about the rocks, and you like [[Marina del Rey:them]] too much to wonder why.
    gm_notes: A good first duel is Odile attacking Barnaby. With every card shown, she wins by one.
    extra: {Shillings: "4", Nerve: "3", Wears: A peaked cap, Goal: "Sail at midnight, with the lamp lit and nobody the wiser."}
  - name: Barnaby Quill
    pronouns: he/him
    ov: 2
    dv: 3
    cards: [Cork Life Jacket, The Last Ticket, Customs Inspection]
    public: The ticket clerk. His window has said "Back in five minutes" since spring.
    secret: You kept the last ticket for yourself. Look as if you are searching for it too.
    extra: {Shillings: "6", Nerve: "3", Wears: An eyeshade, Goal: "Sail, or sell the ticket for twenty shillings."}
  - name: The Widow Brine
    pronouns: she/her
    ov: 2
    dv: 2
    traits: [Drowned]
    cards: [Drowned Man's Cutlass, Surprise, Walk Through Walls]
    public: She has waited on the pier for eighty years, and does not look a day over damp.
    secret: It was you who drowned, and your husband who waited. Find out what became of him.
    gm_notes: Neither her Surprise nor her cutlass works on whoever holds the rock salt.
    extra: {Shillings: "1", Nerve: "3", Wears: A wet veil, Goal: "Learn where your husband went, and follow him."}
  - name: Mister Tock
    pronouns: he/him
    ov: 4
    dv: 4
    traits: [Clockwork]
    immune: [Siren Song, Seasick]
    cards: [Wound Up Tight, Duelling Umbrella]
    public: A very punctual gentleman, who ticks.
    secret: Your key is on the mainland, and you run down at dawn.
    extra: {Shillings: "9", Nerve: "3", Wears: A pocket watch, Goal: "Sail tonight, or find another key."}
  - name: Harbourmaster Okoro
    pronouns: they/them
    ov: 3
    dv: 4
    cards: [Harbourmaster's Whistle, Oilskin Coat, Signal Pistol]
    public: The law at Gull Point, as far as the low-water mark.
    secret: You sold the lighthouse. The buyer is coming tonight to collect it.
    extra: {Shillings: "15", Nerve: "3", Wears: Too much gold braid, Goal: "Get the deeds back before the buyer does."}
  - name: Pip Winkle
    pronouns: they/them
    ov: 1
    dv: 2
    cards: [Gang Up, Bag of Marbles, Foghorn in a Can, Gull Strike, Blackmail]
    public: Runs the pier's urchins, and the pier.
    secret: You are forty-three. It started as a way to pay half fare.
    extra: {Shillings: "3", Nerve: "3", Wears: Short trousers, Goal: "End the night as the richest person on the pier."}
  - name: Great-Aunt Zenobia
    pronouns: she/her
    ov: 2
    dv: 3
    immune: [Surprise]
    cards: [Withering Stare, Duelling Umbrella, Sleeps with the Fishes]
    public: Somebody's aunt. Nobody has dared to ask whose.
    secret: You are the best assassin of your generation, and have mislaid the client's note.
    gm_notes: She holds the only kill card. If she asks, the note said "the one with the ticket".
    extra: {Shillings: "12", Nerve: "3", Wears: A hatpin, Goal: "Find out whom you came to kill, and why."}
  - name: Chef Anatole
    pronouns: he/him
    ov: 3
    dv: 2
    cards: [Frozen Halibut, Tin Opener, Dodgy Oyster, Dodgy Oyster]
    public: Keeps the Terminal Café, and sees nothing wrong with its name.
    secret: A food critic is here in disguise. They must not reach the mainland.
    extra: {Shillings: "7", Nerve: "3", Wears: A tall hat, Goal: "Unmask the critic, and keep them ashore."}
  - name: Dr Ingrid Fathom
    pronouns: she/her
    ov: 2
    dv: 2
    immune: [Rogue Wave]
    cards: [Brass Diving Helmet, Cork Life Jacket, Lump of Rock Salt]
    public: A marine biologist who will not stand with her back to the water.
    secret: You took something's egg. It is in your hat, and it is getting warm.
    extra: {Shillings: "5", Nerve: "3", Wears: A very large hat, Goal: "Be rid of the egg before its mother arrives."}
  - name: Marina del Rey
    pronouns: she/her
    ov: 2
    dv: 3
    traits: [Drowned]
    cards: [Siren Song, Rogue Wave, Sea Legs]
    public: The lounge singer. Her gowns are all very long.
    secret: You want the ferry on the rocks, but have grown fond of [[Captain Odile Marsh|the captain]].
    extra: {Shillings: "4", Nerve: "3", Wears: Sequins, Goal: "Decide whether the lamp is lit, and live with it."}
  - name: Lucky Jonah
    pronouns: he/him
    ov: 3
    dv: 3
    cards: [Stuffed Albatross, Seasick, Nothing Left to Lose]
    public: Sole survivor of eleven shipwrecks, and keen to travel again.
    secret: The curse goes with the bird. Get somebody to accept it as a gift.
    extra: {Shillings: "0", Nerve: "3", Wears: A rubber ring, Goal: "Be rid of the bird, and then sail."}
  - name: Søren Nobody
    pronouns: he/him
    ov: 2
    dv: 4
    cards: [Oilskin Coat, Gull Strike, Ginger Biscuits, Boat Hook, Blackmail]
    public: An ordinary passenger, with an ordinary notebook.
    secret: You are the food critic. One star. [[Chef Anatole]] must not find out, for [[Chef Anatole:their]] sake as much as yours.
    extra: {Shillings: "10", Nerve: "3", Wears: Beige, Goal: "Get your review on to the ferry, in anyone's pocket."}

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

fields:
  - {name: Shillings, seen_by: player, counter: true, loot: true}
  - {name: Nerve, seen_by: player, counter: true, changed_by: player}
  - {name: Wears, seen_by: everyone}
  - {name: Goal, seen_by: player}

groups:
  - name: The Ferry Company
    members: [Captain Odile Marsh, Barnaby Quill, Harbourmaster Okoro]
    open: true
  - name: The Drowned Choir
    members: [The Widow Brine, Marina del Rey]
    open: true
  - name: The Night Trade  # its members have to find one another
    members: [Pip Winkle, Chef Anatole, Great-Aunt Zenobia]

handouts:
  # From the beginning
  - title: Tonight at Gull Point
    to: [everyone]
    picture: demo-pier.png
    text: |-
      It is half past ten. At **midnight** the last ferry of the year leaves Gull Point. It has one berth left, there is one ticket for it, and nobody admits to having that.

      ## What everyone knows

      - Whoever holds **The Last Ticket** at midnight sails.
      - Whoever holds the **Deeds to the Lighthouse** decides whether the lamp is lit. If it is dark, the ferry meets the rocks.
      - Shillings buy most things here. Whoever pops you takes yours.
      - Take 1 from your Nerve whenever something frightens you. At 0, say so loudly.
      - The signs around the pier repay a closer look.

      | The clock says | Time played | What happens |
      | --- | --- | --- |
      | 10.30 | None | The café opens |
      | 11.15 | 45 minutes | The tide turns |
      | Midnight | 90 minutes | The ferry sails, and the game ends |
  - title: Company business
    to: [The Ferry Company]
    text: |-
      The Company owes **thirty shillings**, and the bailiff is on the other side. If the three of you do not have that much between you at midnight, this crossing is the last there will ever be.

      1. Sell the berth. Sell it several times, if you can.
      2. Do not let a passenger see the engine room.
      3. The lamp must be lit. [[Harbourmaster Okoro]] keeps the deeds somewhere safe. [[Harbourmaster Okoro:They]] said so.
  - title: What the water wants
    to: [The Drowned Choir]
    text: |-
      The Choir under the pier has been short of a tenor for eighty years. It would like the lamp
      **dark** at midnight, so that it can hold auditions.

      It would settle for the return of an *egg*, which somebody has taken. The living cannot read the writing at the tide line, but you can.
  - title: A word in your ear
    to: [The Night Trade]
    text: |-
      You smuggle, and so do two others here. You have only ever met in the dark.

      > Say "Mild, for the time of year." A friend answers "Not under the pier."

      Tonight's parcel is in the lobster pots. It is worth ten shillings to the right buyer, and it was to be split three ways.

  # On the clock
  - title: A tapping
    to: [Dr Ingrid Fathom]
    after: 20m
    text: The egg has begun to tap. Far out in the bay, something the size of a chapel taps back.
  - title: A telegram
    to: [Mister Tock]
    after: 30m
    text: |-
      > PURCHASE OF LIGHTHOUSE COMPLETE STOP COLLECT DEEDS FROM OKORO STOP SPARE KEY SENT AHEAD STOP ASK AT LOST PROPERTY

      So that is why you came. You are the buyer.
  - title: The note in your other glove
    to: [Great-Aunt Zenobia]
    after: 40m
    text: It says "the one with the ticket", and the handwriting is the same as on the café's menu.
  - title: The tide turns
    to: [everyone]
    after: 45m
    text: Fog rolls in, and the ferry's engine starts by itself. **Forty-five minutes** remain.
  - title: Midnight
    to: [everyone]
    after: 90m
    text: |-
      The ferry sounds its horn. Finish your fight, and gather at the end of the pier.

      The holder of the deeds speaks first: is the lamp lit? Then the ticket is shown.

  # Sealed packets, which their readers open
  - title: The Widow knows the watch
    shown_as: You remember
    to: [The Widow Brine]
    open_when: you see a pocket watch opened
    text: Your husband had one like it. [[Mister Tock]] must have bought it on the mainland, so ask [[Mister Tock:them]] where.
  - title: Jonah knows the bird
    shown_as: You remember
    to: [Lucky Jonah]
    open_when: someone accepts the [[Stuffed Albatross]]
    text: You were given it on this very pier, by [[Great-Aunt Zenobia]]. [[Great-Aunt Zenobia:They]] called it a keepsake.
  - title: The song under the pier
    to: [The Ferry Company]
    open_when: you hear singing
    after: 45m
    text: The last ferry to hear that song never arrived. Take 1 from your Nerve.

  # Signs
  - title: Terminal Café
    location: The café
    face: Today's special is **yesterday's special**. Complaints to [[Chef Anatole]], at your own risk.
  - title: Lost property
    location: The waiting room
    face: A heap of umbrellas, and something that glints.
    on_scan: true
    text: Under eleven umbrellas lies a **Small Brass Key**. If you are the first here, ask a GM for it.
  - title: The lobster pots
    location: The pier
    face: Six pots. Five of them smell of lobster.
    on_scan: true
    text: One pot holds an oilskin parcel with the **Deeds to the Lighthouse**. If you are the first here, ask a GM for them.
  - title: The ticket window
    location: The waiting room
    face: Back in five minutes.
    on_scan: true
    text: The last stub in the book is made out to "B. Q.", and the ink is still wet.
  - title: The writing at the tide line
    location: The pier
    face: Scratches in the weed, too wet for the living to read.
    to: [The Drowned Choir]
    on_scan: true
    text: '"Waited sixty years, my dear. Gone to the mainland to wait somewhere drier. Take the ferry."'

  # When the GM says
  - title: The mother arrives
    text: An eye as wide as a door rises beside the pier. Whoever has the egg has five minutes to give it back.
  - title: How to run this game
    to: [GMs]
    text: |-
      The game takes 90 minutes, 12 players and one room, with a corner each for the café, the waiting room and the pier.

      1. Put up the signs as the set-up list says. The one with no title goes near the floor.
      2. Leave the Buckets of Bilge, the Green Bottles and the Pot of Strong Tea lying about.
      3. Keep the key and the deeds, and give each to whoever first reads its sign.
      4. If Dr Fathom still has the egg after an hour, release **The mother arrives** to everyone.
      5. At midnight, ask about the lamp, then the ticket, then the Company's thirty shillings.
      6. End the game and open every secret. Let each player say what became of their character.

      | | The lamp is lit | The lamp is dark |
      | --- | --- | --- |
      | **The egg went back** | A calm crossing | The mother tows the ferry across |
      | **It did not** | The ferry arrives, followed | The Choir gets its tenor |
