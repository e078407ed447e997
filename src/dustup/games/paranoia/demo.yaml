system: paranoia
title: The Soup Is Fine
weapons:
  - {name: Laser Pistol, damage: W3K, type: energy}
  - {name: Morale Baton, damage: S5K, type: impact}
  - {name: Regulation Ladle, damage: O4M, type: impact}
  - {name: Long-Range Stapler, damage: S4D, type: impact, ap: true}
  - {name: Confetti Projector, damage: S9S}
  - {name: Crouton Cannon, damage: W2K, type: impact, skill: Hardware}
  - {name: Experimental Stain Remover, damage: M1V, type: energy, skill: Hardware, ap: true}
  - {name: Gravy Grenade, damage: S3D, type: impact, skill: Thrown Weapons, area: true, uses: 1}
specialties:
  - {name: Thrown Weapons, skill: Violence}
  - {name: Unarmed Combat, skill: Violence}
  - {name: Sneaking, skill: Stealth}
  - {name: Bootlicking, skill: Management}
gear:
  - {name: Happiness Pills, text: Round and shiny. Each has four small holes., uses: 3}
  - {name: Soup Detector, text: Beeps near soup. It has not stopped since you signed for it.}
  - {name: Apology Form, text: Excuses one act of treason. Possession is treason., uses: 1}
armour:
  - {name: Red Reflec, rating: 1, type: energy}
  - {name: Padded Apron, rating: 2, type: impact}
  - {name: Three Cafeteria Trays, rating: 1}
  - {name: Boiler Plate, rating: 3, hardened: true}
characters:
  - name: Brisk-R-TEA
    public: Team Leader. Has never lost an argument, or kept a team.
    secret: >-
      You ate the mission briefing, which was printed on something delicious. You have been
      improvising ever since. Nobody may find out, least of all the briefing officer.
    gm_notes: The briefing said only "Do not open Vat 9". Let Brisk lead them straight to it.
    skills: {Violence: 9, Management: 13, Stealth: 6, Hardware: 5, Bootlicking: 16}
    weapons: [Laser Pistol, Morale Baton, Gravy Grenade]
    gear: [Apology Form]
    armour: Red Reflec
    extra: {Clearance: Red, Society: The Clean Plate Club, Mutant power: Can digest anything, Credits: "100"}
  - name: Snitch-R-UPP
    public: Loyalty Officer. Is on notebook forty-one, and would like you to repeat that slowly.
    secret: >-
      You cannot write. All forty-one notebooks hold drawings of a duck, an animal that you are not
      cleared to know about. Get number forty back from Mopp-R-BKT.
    gm_notes: The ducks are improving. The Computer has seen one and wants more.
    skills: {Violence: 10, Management: 10, Stealth: 12, Software: 4, Sneaking: 15}
    weapons: [Laser Pistol, Long-Range Stapler]
    gear: [Soup Detector]
    armour: Red Reflec
    extra: {Clearance: Red, Society: Friends of the Outdoors, Mutant power: Hears through walls, Credits: "80"}
  - name: Mopp-R-BKT
    public: Hygiene Officer. Regards teammates as spills that have not happened yet.
    secret: >-
      The thing in Vat 9 grew from a sponge that you dropped. It calls you Mother. Keep it alive.
      You also have one of Snitch-R-UPP's notebooks, and cannot break the cipher.
    gm_notes: The Soup never attacks Mopp. Make this embarrassingly obvious.
    skills: {Violence: 8, Wetware: 13, Hardware: 9, Stealth: 7}
    weapons: [Laser Pistol, Regulation Ladle]
    armour: Padded Apron
    extra: {Clearance: Red, Society: Friends of the Outdoors, Mutant power: Spills follow you about, Credits: "60"}
  - name: Glee-R-YAY
    public: Happiness Officer. Has been smiling since an incident that is still under review.
    secret: >-
      You sold the team's happiness pills and replaced them with shirt buttons. Morale has never
      been higher, and Fuse-R-POP has begun to rattle. Prevent any medical examination.
    gm_notes: The buyer was Vetch-Y-FRM, who wants a refund.
    skills: {Violence: 8, Wetware: 11, Management: 12, Stealth: 8}
    weapons: [Laser Pistol, Confetti Projector]
    gear: [Happiness Pills]
    armour: Red Reflec
    extra: {Clearance: Red, Society: The Button Market, Mutant power: Contagious grin, Credits: "340"}
  - name: Fuse-R-POP
    public: Equipment Officer. Signed for the eyebrows and will be billed for them.
    secret: >-
      Research needs the Stain Remover tested on a living stain by the end of the shift. Your
      mutation makes machines apologise to you aloud. Talk over them.
    gm_notes: Any door that Fuse walks into says sorry. Raise the Tension when it does.
    skills: {Violence: 7, Hardware: 12, Software: 9, Stealth: 5}
    weapons: [Laser Pistol, Experimental Stain Remover]
    armour: Three Cafeteria Trays
    extra: {Clearance: Red, Society: The Clean Plate Club, Mutant power: Machines apologise to you, Credits: "15"}
  - name: Lens-R-CAP
    public: Recording Officer. Asks people to die again, facing the light this time.
    secret: >-
      The camera has had no battery for three missions. You restage the footage at night with
      socks. Your Brisk-R-TEA has been commended twice and the real one is becoming a liability.
    gm_notes: Debriefing will screen the socks. The Computer prefers them.
    skills: {Violence: 11, Software: 12, Stealth: 10, Management: 6}
    weapons: [Laser Pistol]
    armour: Red Reflec
    extra: {Clearance: Red, Society: The Button Market, Mutant power: Never in focus, Credits: "90"}
  - name: Vetch-Y-FRM
    npc: true
    public: Briefing officer. Conducts all meetings from behind something solid.
    gm_notes: Has not read the briefing either, and agrees with whatever Brisk says that it said.
    skills: {Violence: 6, Management: 15}
    weapons: [Laser Pistol]
    armour: Padded Apron
    clones: 3
    extra: {Clearance: Yellow, Society: The Button Market, Mutant power: Always behind something, Credits: "900"}
  - name: Servobot Doreen
    npc: true
    public: A canteen robot, rebuilt from a tank. Nobody leaves until they have finished.
    gm_notes: Fires on anyone who says that the soup is anything other than fine.
    skills: {Violence: 9, Hardware: 11}
    weapons: [Crouton Cannon, Regulation Ladle]
    armour: Boiler Plate
  - name: The Soup
    npc: true
    public: It is fine.
    gm_notes: >-
      Lives in Vat 9, has taken the ladle, and has applied for Orange clearance. The paperwork is
      in order. If it is approved, it outranks the team.
    skills: {Violence: 12, Stealth: 14, Management: 8}
    weapons: [Regulation Ladle]
    clones: 2
fields:
  - {name: Clearance, seen_by: everyone}
  - {name: Society, seen_by: player}
  - {name: Mutant power, seen_by: player}
  - {name: Credits, seen_by: player, counter: true}
groups:
  - name: The team
    members: [Brisk-R-TEA, Snitch-R-UPP, Mopp-R-BKT, Glee-R-YAY, Fuse-R-POP, Lens-R-CAP]
    open: true
  - {name: The Clean Plate Club, members: [Brisk-R-TEA, Fuse-R-POP]}
  - {name: Friends of the Outdoors, members: [Snitch-R-UPP, Mopp-R-BKT]}
  - {name: The Button Market, members: [Glee-R-YAY, Lens-R-CAP]}
handouts:
  - title: Mission alert
    to: [everyone]
    text: |-
      Rejoice, Troubleshooter! There is **nothing wrong** with the soup. Find out what, and stop it.

      ## Schedule of fines

      | Offence | Credits |
      | --- | ---: |
      | Leaving soup | 10 |
      | Being left by soup | 25 |
      | Reading this table without clearance | 5 |
  - title: Orders on a napkin
    to: [The Clean Plate Club]
    text: Whatever is in Vat 9, bring us a spoonful. Another member is on your team. Eat this napkin.
  - title: Orders on a leaf
    to: [Friends of the Outdoors]
    text: We hear of something *alive* that nobody requisitioned. Lead it to an exit. A friend is near you.
  - title: Orders on a receipt
    to: [The Button Market]
    text: Come back with more credits than you left with. We take half, and have someone there counting.
  - title: A reminder
    to: [The team]
    after: 2d
    text: Your mission was completed yesterday, according to the schedule. Please make this true.
  - title: Application for Orange clearance
    text: |-
      **Applicant:** The Soup

      **Reason:** Has been in the same vat for six years, and feels ready to lead.

      **Next of kin:** ||Mother||
