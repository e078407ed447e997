"""Ids for the names in a player's forms, so that a choice not yet sent outlasts a rename."""

from dustup.core.codes import keyed_id
from dustup.games.paranoia.rules.model.audience import known_to
from dustup.games.paranoia.rules.model.state import ParanoiaState


def ids_by_name(state: ParanoiaState, character: str) -> dict[str, str]:
    """For what they hold and whom they know. An id tells nothing of an earlier name."""
    if (sheet := state.sheets.get(character)) is None:  # their arrival has just been undone
        return {}
    first = {
        name: (state.renamed_from.get(name) or (name,))[0] for name in (*sheet.weapons, *sheet.gear)
    }
    first |= {state.name(each): each for each in known_to(state, character)}
    return {name: keyed_id(state.key, "choice", each) for name, each in first.items()}
