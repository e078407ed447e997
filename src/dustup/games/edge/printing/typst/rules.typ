// The rules on one page, as this game plays them.
#import "parts.typ": *

#let house = kit.house_rules
#let tie = (both: "both are popped", beater: "the beater is popped", nobody: "nobody is popped")
#let minutes = plural(house.minutes_out, "minute")
#let finalizer = if house.self_service_klinik [each side that popped someone] else [a GM or the desk]

#let rules = page({
  set text(10.5pt)
  set par(leading: 0.55em, spacing: 0.9em)
  text(26pt)[*How to fight*]
  block(above: 3mm, below: 3mm, text(fill: grey, fitted(kit.title, area.width, 7mm, 13pt)))
  block(width: 100%, fill: luma(235), inset: 4mm, radius: 1.5mm, below: 6mm, grid(
    columns: (1fr, 1fr, 1.3fr),
    row-gutter: 2.5mm,
    grid.cell(colspan: 3)[*This game's house rules*],
    caption[On a tie], caption[Time out], caption[Who finalizes a fight],
    tie.at(house.tie), minutes, finalizer,
  ))
  grid(columns: (1fr, 1fr), column-gutter: 9mm)[
    == Your tag and cards
    The back of your tag has your Offense Value (*OV*) and Defense Value (*DV*). Keep them to
    yourself. Cards change them. Weapons, armour and gear are *equipment*, and whatever is
    attached to equipment travels with it. Revealing or playing a card spends one of its uses.

    == A fight
    + The *beater* tells the *victim*, in so many words, that this is an attack. On a phone, scan
      their tag. There is no backing out.
    + Take turns, victim first. *Reveal* one card, or *pass*. A beater's card must raise their OV
      or lower the victim's DV. The victim's must raise their DV or lower a beater's OV.
    + The victim can reveal an *escape* card instead. That ends the fight, with no tag shown.
    + When everyone has passed in a row, it is the *showdown*: lift your tags and add up.

    #table(
      columns: (auto, 1fr), stroke: (x: none, y: hairline), inset: (x: 2mm, y: 1.9mm),
      [*OV above DV*], [the victim is popped],
      [*OV below DV*], [the beater is popped],
      [*A tie*], tie.at(house.tie),
    )

    A bonus counts only if revealed, and each card name only once. Only your last weapon and last
    armour count. A *burden* (a minus to your own value) counts even if hidden. No value goes
    below 0.

    == #kit.klinik_heading
    If anyone is popped, *everyone in the fight goes to #kit.klinik*, where #finalizer finalizes it.
    Until then, #if kit.house_rules.at("kill_by", default: "") == "anyone" [anyone] else [the other side] can play a *kill* card on someone popped, who is then dead for good.

    The popped hand their equipment to whoever popped them, or to the street if that person was
    popped too. They keep their other cards, and equipment that cannot be taken. They are then out
    for *#minutes*, and can ask for a temporary character.
  ][
    == Ganging up
    The leader names allies when attacking, and each joins or declines. One of the gang needs a
    *Gang Up* that works on the victim, or the leader fights alone. Turns go victim, leader, allies.

    Add up the beaters' OVs. The victim is popped if the sum is
    #if house.tie == "both" [equal to or] above their DV. Popped or not, the victim then pops any
    beaters whose OVs add up to no more than that DV. The first surviving beater takes the loot.

    == Surprise
    A beater whose *Surprise* works on the victim cannot be popped, and their OV cannot be lowered.

    If that is true of every beater, the victim gets no turn and no escape. Only their *automatic*
    cards count, as most weapons and armour are. If they hold several weapons, or several kinds of
    armour, the leader picks the one that applies.

    == Immunity
    You can be immune to a card by its name or by one of its traits, and need not reveal it. That
    card cannot lower your values, be played on you, or work on you as Gang Up or Surprise. It gives
    your opponent no bonus, unless it is a whammy that you are immune to by name alone.

    An ability has its holder's traits too. Base OV and DV have none, so anyone can still hit you.

    == Between fights
    You can *give* someone a whammy, or equipment that can be taken. Hand over the card, and they
    scan it. You can *play* a whammy, an ability, or a card that inflicts or cures a condition.
    Neither of you can be fighting or out.

    == Stuck?
    Call a GM, from your phone or aloud. Silence never loses a fight. With no phone, fill in a fight
    slip and take it to #kit.klinik;.
  ]
})
