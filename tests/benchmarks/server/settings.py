from megazoria.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.server.urls"
