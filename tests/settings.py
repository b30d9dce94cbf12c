"""The real settings on a throwaway data folder. With DATABASE_URL, tests run on that server."""

import atexit
import os
import shutil
import tempfile

data_dir = tempfile.mkdtemp(prefix="megazoria-tests-")
atexit.register(shutil.rmtree, data_dir, ignore_errors=True)
for name in ("MEGAZORIA_URL", "MEGAZORIA_DEBUG", "MEGAZORIA_LAN_ADDRESSES"):
    os.environ.pop(name, None)
os.environ["MEGAZORIA_DATA_DIR"] = data_dir

from megazoria.settings import *  # noqa: E402, F403
from megazoria.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or each test client would scan every static file.
WHITENOISE_AUTOREFRESH = True
# Every test comes from one address.
PUBLIC_REQUESTS_PER_MINUTE = 1_000_000

# Tables are made straight from the models. The tests of whole sites run the migrations.
DATABASES["default"]["TEST"] = {"MIGRATE": False}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, because threads that share an in-memory database fail instead of queueing.
    DATABASES["default"]["TEST"]["NAME"] = str(DATA_DIR / "test.sqlite3")
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
