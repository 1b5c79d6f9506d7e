import gzip
import shutil
import tempfile
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders

_COMPRESSIBLE = {".css", ".js", ".svg"}


def gather() -> Path:
    """Collect and pre-compress this version's static files, once, so that no install step is needed."""
    root = Path(settings.STATIC_ROOT)
    if (root / "css" / "tokens.css.gz").exists():
        return root
    root.parent.mkdir(exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=settings.DATA_DIR))
    for finder in finders.get_finders():
        for name, storage in finder.list([]):
            copy = draft / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(storage.path(name), copy)
            if copy.suffix in _COMPRESSIBLE:
                copy.with_name(f"{copy.name}.gz").write_bytes(gzip.compress(copy.read_bytes()))
    if not (root / "css" / "tokens.css.gz").exists():  # another process may have been quicker
        shutil.rmtree(root, ignore_errors=True)
        shutil.move(draft, root)
    for stale in [draft, *(other for other in root.parent.iterdir() if other != root)]:
        shutil.rmtree(stale, ignore_errors=True)
    return root
