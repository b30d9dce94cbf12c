import pytest

from tests.site.harness import PASSWORD, POSTGRES, temporary_site


@pytest.fixture
def new_site(tmp_path):
    """A site that has never run."""
    with temporary_site(tmp_path / "new") as site:
        yield site


@pytest.fixture(scope="session")
def empty_template(tmp_path_factory):
    with temporary_site(tmp_path_factory.mktemp("template") / "empty") as site:
        site.run("migrate")
        yield site


@pytest.fixture
def empty_site(tmp_path, empty_template):
    """A site with its tables, and nobody in them. Making those takes seconds."""
    with temporary_site(tmp_path / "empty", like=empty_template) as site:
        yield site


@pytest.fixture(scope="session")
def demo_template(empty_template):
    with temporary_site(empty_template.folder.with_name("demo"), like=empty_template) as site:
        site.python(f"from megazoria.demo import create_demo; create_demo({PASSWORD!r})")
        yield site


@pytest.fixture
def site(tmp_path, demo_template):
    """A site with the demo in it, not running."""
    with temporary_site(tmp_path / "demo", like=demo_template) as site:
        yield site


@pytest.fixture
def postgres():
    if not POSTGRES:
        pytest.skip("Runs with: make test-postgres")
    return POSTGRES
