import pytest

from tests.site.harness import PASSWORD, POSTGRES, temporary_site


@pytest.fixture
def new_site(tmp_path):
    """A site that has never run."""
    with temporary_site(tmp_path / "new") as site:
        yield site


@pytest.fixture(scope="session")
def demo_template(tmp_path_factory):
    with temporary_site(tmp_path_factory.mktemp("template") / "demo") as site:
        site.python(
            "from django.core.management import call_command; call_command('migrate', verbosity=0);"
            f"from megazoria.demo import create_demo; create_demo({PASSWORD!r})"
        )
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
