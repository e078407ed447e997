"""The words that GMs use for tables and columns. Case, spaces and punctuation do not count."""

# A word after "/" is a second choice: it counts only if the sheet has none from before the "/".
_CHARACTER = {
    "name": "character, character name, char, char name, full name, pc, pc name, troubleshooter,"
    "troubleshooter name / cast, role, who, characters, npc name",
    "first": "first name, given name, forename, character first name",
    "last": "last name, surname, family name, character last name",
    "player": "player name, played by, name player / real name, actor",
    "public": "public text, public info, public description, public notes, public knowledge,"
    "public bio, description public, notes public",
    "secret": "secrets, secret text, secret info, private, private text, private info",
    "gm_notes": "gm note, gms notes, gm only, notes gm, referee notes / notes, note",
}
_EDGE = {
    "ov": "offence value, offence, base ov, ov bonus, ov modifier, offence bonus, offensive value"
    "/ attack, attack value, off, atk",
    "dv": "defence value, defence, base dv, dv bonus, dv modifier, defence bonus, defensive value"
    "/ def",
    "traits": "trait",
    "immune": "immune to, immunity, immunities, immunity to",
}
_TYPE = "damage type, dmg type / kind"

COLUMNS = {
    ("edge", "characters"): {
        **_CHARACTER,
        **_EDGE,
        "cards": "card, items, item, conditions, condition, abilities, ability, whammies, whammy,"
        "gear, equipment, weapons, weapon, armour, inventory, hand, holds, possessions,"
        "starting cards, starting items, special abilities",
        "temporary": "temp, is temporary, is temp, temporary character, temp character",
    },
    ("edge", "cards"): {
        **_EDGE,
        "name": "card name, item name / card, item, title, weapon, armour, gear, equipment,"
        "condition, ability, whammy, cards, items",
        "kind": "card type, card kind, item type / type, category",
        "foe_ov": "opponent ov, enemy ov, foes ov, opponents ov, ov foe, foe offence",
        "foe_dv": "opponent dv, enemy dv, foes dv, opponents dv, dv foe, foe defence",
        "against": "vs, versus, only against, against trait",
        "attached": "attachments, attachment, attached cards",
        "automatic": "auto",
        "uses": "charges, number of uses, max uses",
        "stealable": "lootable, can be stolen",
        "effect": "effects",
        "inflicts": "inflict",
        "cures": "cure",
        "text": "card text, rules text / description, flavour text, flavor text, rules",
    },
    ("paranoia", "characters"): {
        **_CHARACTER,
        "skills": "skill, specialties, specialty, specialities, speciality, secret skills,"
        "knowledge skills, action skills, narrow specialties, common specialties, weaknesses",
        "weapons": "weapon",
        "armour": "armour worn",
        "perversity": "perversity points, starting perversity / pp",
        "clones": "number of clones, total clones, clones left / lives",
        "npc": "is npc, non player character",
    },
    ("paranoia", "weapons"): {
        "name": "weapon name / weapon, weapons, item",
        "damage": "damage code, dmg / code",
        "type": _TYPE + ", weapon type",
        "skill": "weapon skill, skill used / specialty, speciality",
        "ap": "armour piercing / piercing",
    },
    ("paranoia", "armour"): {
        "name": "armour name / armour, item",
        "rating": "armour rating, armour value / protection, value, code",
        "type": _TYPE + ", armour type, against, protects against",
        "hardened": "hard",
    },
}

# Columns that few sheets have but this table.
TELLING = {
    ("edge", "characters"): {"ov", "dv"},
    ("edge", "cards"): {"kind", "ov", "dv", "effect", "uses"},
    ("paranoia", "characters"): {"skills", "skill", "weapons", "armour", "perversity", "npc"},
    ("paranoia", "weapons"): {"damage"},
    ("paranoia", "armour"): {"rating"},
}

_CAST = "characters character chars cast pcs npcs troubleshooters roster roles players temps"
TITLES = {
    ("edge", "characters"): _CAST + " temporaries",
    ("edge", "cards"): "cards card deck items item gear equipment weapons armour conditions"
    " abilities whammies",
    ("paranoia", "characters"): _CAST,
    ("paranoia", "weapons"): "weapons weapon armoury arsenal",
    ("paranoia", "armour"): "armour armours",
}

# What a sheet's name says of its rows, when it has no column for that.
IMPLIED = {
    "weapons": ("kind", "weapon"),
    "armour": ("kind", "armour"),
    "gear": ("kind", "gear"),
    "conditions": ("kind", "condition"),
    "abilities": ("kind", "ability"),
    "whammies": ("kind", "whammy"),
    "npcs": ("npc", "yes"),
    "temps": ("temporary", "yes"),
    "temporary": ("temporary", "yes"),
    "temporaries": ("temporary", "yes"),
}

SKILLS = (
    "Violence, Stealth, Management, Hardware, Software, Wetware, Agility, Energy Weapons,"
    "Hand Weapons, Projectile Weapons, Thrown Weapons, Field Weapons, Unarmed Combat, Demolition,"
    "Bootlicking, Chutzpah, Con Games, Hygiene, Interrogation, Intimidation, Moxie, Oratory,"
    "Concealment, Disguise, Sneaking, Surveillance, Hacking, Medical"
)

# Columns of small numbers that are not skills.
NOT_SKILLS = (
    "id, no, nr, num, number, n, row, index, order, age, page, seat, table, team, group, year, xp,"
    "level, rank, clearance, security clearance, credits, money, score, points, total, clone,"
    "clone number, clone no, treason, treason points, treason stars, degree, power, access,"
    "society degree, society rank, room, sector, envelope, badge, tension, deaths, shoe size, size"
)

SETTINGS_TITLES = "game settings setting rules houserules scenario options config setup"
SETTINGS = {
    "system": "rule system, game system, ruleset",
    "title": "game title, scenario title",
    "tie": "ties",
}
