"""What can be wrong with one handout."""

from dustup.core.checks import who
from dustup.core.handouts.model import HandoutRecord, means_gms


def not_for_gms_alone(record: HandoutRecord) -> str:
    """Why a handout that names the GMs cannot be theirs, or "" if it can."""
    if not all(map(means_gms, record.to)):
        cause = "it cannot be for players too. GMs read every handout, so name one or the other"
    elif record.on_scan or record.open_when:
        cause = "no player can scan or open it: leave out 'On scan' and 'Open when'"
    else:
        return ""
    return f"{who(record)} is for the GMs, so {cause}."
