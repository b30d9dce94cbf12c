import threading

import pytest


@pytest.fixture(autouse=True)
def own_data_folder(settings, tmp_path):
    """So that no test finds another's forecast done, or its slot taken."""
    settings.DATA_DIR = tmp_path
    yield
    for thread in threading.enumerate():
        if thread.name == "forecast":
            thread.join()
