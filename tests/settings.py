import os
import tempfile

os.environ["MEGAZORIA_DATA_DIR"] = tempfile.mkdtemp(prefix="megazoria-tests-")
os.environ["MEGAZORIA_SECRET_KEY"] = "only for tests"

from megazoria.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
