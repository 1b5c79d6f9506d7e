from pathlib import Path

from campaign.rules.refusal import RefusalError


def refuse_to_overwrite(file: Path, force: bool) -> None:
    if not file.parent.is_dir():
        raise RefusalError(f"There is no folder {file.parent}.")
    if file.exists() and not file.is_file():
        raise RefusalError(f"{file} is not a file. Give a name for a new one.")
    if file.exists() and file.stat().st_size and not force:
        raise RefusalError(f"{file} is there already. Give another name, or add --force.")
