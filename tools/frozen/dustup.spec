"""PyInstaller's recipe for the bundle. tools/bundle runs it."""

import re
import sys
from importlib import metadata
from pathlib import Path

from packaging.utils import canonicalize_name
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

HERE = Path(SPECPATH)
ROOT = HERE.parents[1]
SOURCE = ROOT / "src"

# Commands, games and jobs are imported by name, so every module goes in.
ours = [
    path.relative_to(SOURCE)
    for path in sorted((SOURCE / "dustup").rglob("*"))
    if path.is_file() and "__pycache__" not in path.parts
]
modules = [
    ".".join(path.with_suffix("").parts).removesuffix(".__init__")
    for path in ours
    if path.suffix == ".py" and "migrations" not in path.parts
]
# Alembic reads migrations as files, and the workbook reader is run as one.
files = [
    (str(SOURCE / path), str(path.parent))
    for path in ours
    if path.suffix != ".py" or "migrations" in path.parts or path.name == "opener.py"
]

# Libraries import development tools if they find them. Only what the lock names may come along.
locked = {"dustup", *re.findall(r"^([\w.-]+)==", (ROOT / "requirements.lock").read_text(), re.M)}
owners = {
    package: set(map(canonicalize_name, names))
    for package, names in metadata.packages_distributions().items()
}
unwanted = [
    package
    for package, names in owners.items()
    if not names & locked and package not in sys.stdlib_module_names
]
installed = {canonicalize_name(each.name) for each in metadata.distributions()}
for name in sorted(locked & installed):
    files += copy_metadata(name)  # versions and licences

# These load their own parts by name, or from compiled code that PyInstaller cannot read.
for package in "chardet", "msgspec", "python_calamine":
    modules += collect_submodules(package)
    files += collect_data_files(package)
modules += [name for name in owners.keys() - unwanted if re.fullmatch("[0-9a-f]+__mypyc", name)]

found = Analysis(
    [str(HERE / "start.py")],
    pathex=[str(SOURCE)],
    datas=files,
    hiddenimports=[*modules, "anyio._backends._asyncio", "discord", "logging.config"],
    excludes=[*unwanted, "tkinter", "readline", "test"],
)
program = EXE(
    PYZ(found.pure), found.scripts, exclude_binaries=True, name="dustup", console=True, upx=False
)
COLLECT(program, found.binaries, found.datas, name="dustup", upx=False)
