"""How much a file may hold. Each limit is far above any real game, and is checked up front."""

MAX_BYTES = 20 * 2**20  # of all the files but pictures together, packed or unpacked
MAX_PICTURE_BYTES = 100 * 2**20
MAX_FILES = 1_000
MAX_SHEETS = 100
MAX_SHEET_ROWS = 20_000
MAX_COLUMNS = 500
MAX_CELL = 32_767  # characters that a workbook holds in one
MAX_CELLS = 2_000_000  # in all the sheets, counting the empty ones between the filled
MAX_VALUES = 500_000  # in a YAML or JSON file
MAX_DEPTH = 20
MAX_ERRORS = 1_000


def too_big(name: str) -> str:
    return f"{name}: this is over {MAX_BYTES // 2**20} MB unpacked: save only the game's tables."
