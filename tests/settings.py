import atexit
import gc
import os
import shutil
import tempfile

# By default the collector spends much of a run walking Django's long-lived objects.
gc.set_threshold(100_000, 20, 100)

# Never the real site's folder or address.
os.environ["NAUS_DATA_DIR"] = tempfile.mkdtemp(prefix="naus-tests-")
os.environ.pop("NAUS_PUBLIC_URL", None)
atexit.register(shutil.rmtree, os.environ["NAUS_DATA_DIR"], ignore_errors=True)

from campaign.project.settings import *  # noqa: E402, F403
from campaign.project.settings import DATA_DIR, DATABASES  # noqa: E402

# Tests change rows behind the back of the campaign's edition. Those of kept pages and of secrecy turn this on again.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# As a new site's is, the database is made from the models. `tests/keeping` runs the migrations, and compares the two.
DATABASES["default"]["TEST"] = {"MIGRATE": False}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads meet SQLite's real locking.
    DATABASES["default"]["TEST"]["NAME"] = DATA_DIR / "test.sqlite3"
