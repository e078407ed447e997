# The first mission, without the team, which is rolled for each game.
system: paranoia
title: The Missing Corridor
weapons:
  - {name: Laser Pistol, damage: W3K, type: energy, skill: Energy Weapons}
  - {name: Floor Polisher, damage: S4M, type: impact}
  - name: Corridor Persuader
    damage: S2V
    type: energy
    skill: Hardware
    area: true
    uses: 3
    gm_notes: Issue it to whoever asks fewest questions. On a miss, ambush its holder with it.
armour:
  - {name: Shiny Red Vest, rating: 1, type: energy}
  - {name: Dented Casing, rating: 2}
gear:
  - name: Whistle
    text: Commands instant obedience.
    gm_notes: Only cleaning bots obey it. They arrive in dozens, and want to be told what to scrub.
  - name: Sincerity Meter
    text: Point it at a citizen. It beeps at disloyalty.
    gm_notes: It beeps when its battery is low. Its battery is low.
  - name: Grin Lozenges
    text: One brings contentment. Do not take two.
    uses: 4
    gm_notes: One fixes the face for a scene. Two make the taker answer every question truthfully.
  - name: Foam
    text: Removes any mark from any surface.
    uses: 3
    gm_notes: That includes the colour of a uniform, a door or a clearance badge.
  - name: Universal Spanner
    text: Fits everything.
    gm_notes: It does, and it never lets go.
  - name: Camera
    text: Records the mission for the debriefing. Has an off switch.
    gm_notes: It records only while it is switched off.
characters:
  - name: Brusque-Y-MEM
    npc: true
    public: Your briefing officer, who has somewhere safer to be.
    gm_notes: >-
      Sold Corridor 12 for 900 credits, and needs the team to fail. The receipt is in the locked
      drawer. Answers each question by asking who wants to know, and writing that down.
    skills: {Violence: 6, Management: 14, Stealth: 9}
    weapons: [Laser Pistol, Corridor Persuader]
    clones: 3
    extra: {Clearance: Yellow, Credits: "900"}
  - name: Buffbot Nine
    npc: true
    public: A floor polisher of great size and few doubts.
    gm_notes: >-
      Bought Corridor 12, bricked up both ends, and has at last got it clean. Will explain this
      politely to anyone who has wiped their feet, and attacks anyone who has not.
    skills: {Violence: 11, Hardware: 12}
    weapons: [Floor Polisher]
    armour: Dented Casing
handouts:
  - title: Mission alert
    to: [everyone]
    pinned: true
    text: |-
      Congratulations, Troubleshooter! You have volunteered.

      **Corridor 12 is missing.** It was last seen between Corridors 11 and 13, which now touch.
      Find it, return it, and name whoever is responsible.

      - Mutants are traitors. Members of secret societies are traitors. Read your sheet alone.
      - In a round, say what you do. Then spend Perversity to help or hinder anyone's roll.
      - You have six clones. Please return the unused ones.
  - title: For the GM - running this mission
    to: [GMs]
    pinned: true
    text: |-
      1. **The briefing.** Open a round, and let each say what they do about the one chair.
         Brusque-Y-MEM wants a volunteer to sign for the Corridor Persuader.
      2. **The wall.** Where Corridor 12 was, the paint is wet, and one clearance too high to touch.
         Four hundred commuters are queueing at it. Open this scene with Tension 8.
      3. **The corridor.** It is spotless, apart from forty crates of pudding. Bring in Buffbot Nine.
      4. **The debriefing.** Ask each in turn who was responsible. Believe the last to speak.

      When someone tries their mutation, roll a check of **Power**, which only you can see. On a
      failure it still works, on the wrong target. The Armoury says what the gear really does.
