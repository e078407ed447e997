"""What a ready Troubleshooter is made of. No text names a teammate, who could be rerolled."""

NAMES = (
    *("Blame", "Chirp", "Dread", "Flinch", "Fudge", "Gasp", "Grovel", "Gulp", "Hush", "Jolt"),
    *("Lurch", "Mumble", "Nudge", "Oops", "Perk", "Quibble", "Scuff", "Shrug", "Smirk", "Snag"),
    *("Squint", "Tattle", "Twitch", "Wince"),
)
SECTORS = ("AWE", "BIN", "DUD", "EEK", "FIB", "GOO", "HUM", "ICK", "NAG", "OWW", "UGH", "ZAP")

SKILLS = ("Violence", "Management", "Stealth", "Hardware", "Software", "Wetware")
SPECIALTIES = {
    "Energy Weapons": "Violence",
    "Unarmed Combat": "Violence",
    "Shifting Blame": "Management",
    "Looking Busy": "Stealth",
    "Percussive Repair": "Hardware",
    "Losing Records": "Software",
    "Guessing the Dose": "Wetware",
}

# Each has what everyone knows of it, and the gear that goes with it.
DUTIES = {
    "Blame Coordinator": ("Leads the team, in the sense of being first on the form.", "Whistle"),
    "Sincerity Auditor": ("Checks that everyone means it.", "Sincerity Meter"),
    "Cheer Marshal": ("May use reasonable force to lift the mood.", "Grin Lozenges"),
    "Stain Warden": ("Inspects the team for dirt, and afterwards the walls for the team.", "Foam"),
    "Keeper of Receipts": ("Has signed for everything, including you.", "Universal Spanner"),
    "Official Witness": ("Records what happened, once that has been decided.", "Camera"),
}

# Each has the skill that it trains, and a line about the work.
SERVICE_GROUPS = {
    "Queue Administration": ("Management", "Once kept a queue going with nothing at the end."),
    "Vats and Flavours": ("Wetware", "Knows what is in lunch, and brings sandwiches."),
    "Ducts and Sparks": ("Hardware", "Tells live wires from dead ones by asking a colleague."),
    "Preventive Retaliation": ("Violence", "Has won several wars that nobody else attended."),
    "Neighbourly Concern": ("Stealth", "Was just passing your door, for six hours."),
    "Records Improvement": ("Software", "Has made last year a great deal better."),
    "Regrettable Prototypes": ("Hardware", "Can count to nine on both hands."),
    "Compulsory Leisure": ("Management", "Has ways of making you unwind."),
}

# Each has its creed, and its orders for the first mission.
SOCIETIES = {
    "The Off Switch": (
        "You believe that there is one, and that it is behind something.",
        "Press every unlabelled button that you meet. Get someone else blamed for the results.",
    ),
    "The Ceiling Doubters": (
        "You have heard of a room so large that its lamp moves.",
        "The missing corridor may have found a way out. See that it is not brought back.",
    ),
    "The Lodge of the Second Helping": (
        "You know that more pudding exists than is admitted.",
        "Forty crates of ours are in that corridor. Nobody who counts them may report it.",
    ),
    "Friends of the Toaster": (
        "Machines have feelings, and you are one of the few to have apologised.",
        "Let no bot come to harm. Teammates are replaceable: it says so on the label.",
    ),
    "The Loyaler Than Thou": (
        "You love The Computer more than is permitted.",
        "Expose a traitor on the team before the debriefing. If there is none, make one.",
    ),
    "The Fell Off a Trolley Club": (
        "Everything belongs to everyone, for a small commission.",
        "Come back with a teammate's laser. We have already sold it.",
    ),
    "The Committee for Later": (
        "The revolution is certain, as soon as a date suits everybody.",
        "Get the team to vote on something. Voting is treason, so then they are ours.",
    ),
    "The Originals": (
        "Each clone is a little worse than the last, and you have charts.",
        "We need more data. Arrange for a teammate to be replaced, and note what is missing.",
    ),
}

MUTATIONS = {
    "Forgettable": "For a minute, nobody can recall that you are in the room.",
    "Static Cling": "Small metal things fly to you. So do some large ones.",
    "Second Draft": "You can take back the last sentence that you said aloud.",
    "Thrown Voice": "Your words come out of any mouth or loudspeaker in sight.",
    "Boneless": "You fit through any gap that your head does, and then your head gives a little.",
    "Guilt Sniffer": "You can smell a lie. The whole Complex reeks.",
    "Warm Regards": "Whatever you smile at for long enough catches fire.",
    "Early Flinch": "You feel pain three seconds before its cause arrives.",
    "Borrowed Face": "You can look like whoever last shouted at you.",
    "Door Whisperer": "Locks open for you, out of pity.",
    "Off Colour": "One thing that you touch turns the colour of another clearance.",
    "Catching Yawn": "When you yawn, someone of your choice falls asleep. Usually of your choice.",
}

SHAMES = (
    "You have never fired your laser, and are not sure which end is the threat.",
    "You were promoted by a typing error. The intended citizen is looking for you.",
    "You reported your last team for treason. It was meant as a leaving card.",
    "You have been humming the wrong anthem for years, and it is catching on.",
    "You owe 400 credits to a vending machine, and it has friends.",
    "You were unhappy once, on a Tuesday, and you rather liked it.",
    "You walked down Corridor 12 yesterday, and told it that it led nowhere.",
    "You cannot tell red from orange. So far you have been very lucky.",
    "According to your file you are dead. You have been claiming the allowance.",
    "You keep a cockroach. Its name is Supervisor, so that you can talk about it.",
    "You signed the loyalty oath with a teammate's name.",
    "You know what the briefing officer keeps in the locked drawer, because you put it there.",
)
