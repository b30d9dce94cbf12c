import ifaddr
import pytest
from django.core.exceptions import ImproperlyConfigured

from megazoria.hosting import environment, network, server


@pytest.mark.parametrize(
    "text",
    [
        "games.test",
        "ftp://games.test",
        "https://",
        "https://*.test",
        "https://games.test/app/",
        "https://games.test?x",
        "https://games.test:port",
        "https://me@games.test",
        "https://[::1",
        "https://my_games.test",
        "https://año..test",
    ],
)
def test_a_public_url_must_be_a_bare_origin(monkeypatch, text):
    monkeypatch.setenv("MEGAZORIA_URL", text)
    with pytest.raises(ImproperlyConfigured, match="MEGAZORIA_URL"):
        environment.public_url()


@pytest.mark.parametrize(
    ("text", "tidied"),
    [
        ("https://Games.test:8443/", "https://games.test:8443"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://ESPAÑA.test:8443", "https://xn--espaa-rta.test:8443"),
        ("https://espan\N{COMBINING TILDE}a.test", "https://xn--espaa-rta.test"),
        # Python's own codec gives "fass", which is not the name that browsers ask for.
        ("https://faß.test", "https://xn--fa-hia.test"),
    ],
)
def test_a_public_url_is_written_as_browsers_send_it(monkeypatch, text, tidied):
    monkeypatch.setenv("MEGAZORIA_URL", text)
    assert environment.public_url().geturl() == tidied


def test_so_are_this_computers_names(monkeypatch):
    monkeypatch.setenv("MEGAZORIA_LAN_ADDRESSES", "españa.local")
    assert environment.hosts("MEGAZORIA_LAN_ADDRESSES") == ["xn--espaa-rta.local"]
    assert network.addresses_beyond_localhost("españa.local") == ["xn--espaa-rta.local"]


@pytest.mark.parametrize(
    ("listed", "trusted"),
    [
        ("*", "*"),
        ("", ""),
        ("10.1.0.0/16, ::1", "10.1.0.0/16,::1,::ffff:10.1.0.0/112"),
    ],
)
def test_a_listed_proxy_is_trusted_in_its_ipv6_form_too(monkeypatch, listed, trusted):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", listed)
    assert server.trusted_proxies() == trusted


@pytest.mark.parametrize("text", ["*", ".test", "table.test:8000", "http://table.test"])
def test_no_wildcard_gets_into_the_allowed_hosts(monkeypatch, text):
    monkeypatch.setenv("MEGAZORIA_LAN_ADDRESSES", f"192.168.1.2,{text}")
    with pytest.raises(ImproperlyConfigured, match="no port or wildcard"):
        environment.hosts("MEGAZORIA_LAN_ADDRESSES")


@pytest.mark.parametrize(
    "url",
    [
        "hunter2",
        "mysql://me:hunter2@h/db",
        "postgres://me:hunter2@h",
        "postgres://me:hunter2@h:x/d",
    ],
)
def test_a_bad_database_url_is_refused_without_showing_its_password(monkeypatch, tmp_path, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL") as refusal:
        environment.database(tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_a_data_folder_that_cannot_be_made_is_named(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("MEGAZORIA_DATA_DIR", str(tmp_path / "file" / "data"))
    with pytest.raises(ImproperlyConfigured, match="Choose another with MEGAZORIA_DATA_DIR"):
        environment.data_dir()


def test_each_site_keeps_a_key_of_its_own(tmp_path_factory):
    here, there = tmp_path_factory.mktemp("here"), tmp_path_factory.mktemp("there")
    assert environment.secret_key(here) == environment.secret_key(here)
    assert environment.secret_key(here) != environment.secret_key(there)


def test_the_home_network_comes_before_containers_and_tunnels(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "10.0.0.7",
        "eth1": "169.254.3.4",
        "wlan0": "192.168.1.20",
    }
    adapters = [
        ifaddr.Adapter(
            name, name, [ifaddr.IP(ip, 24, name), ifaddr.IP(("fe80::1", 0, 1), 64, name)]
        )
        for name, ip in interfaces.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses() == ["192.168.1.20", "10.0.0.7", "172.17.0.1"]


def test_a_secret_key_from_the_environment_must_be_long(monkeypatch):
    monkeypatch.setenv("MEGAZORIA_SECRET_KEY", "k" * 50 + "\n")
    assert environment.chosen_secret_key() == "k" * 50
    monkeypatch.setenv("MEGAZORIA_SECRET_KEY", "k" * 49)
    with pytest.raises(ImproperlyConfigured, match="at least 50"):
        environment.chosen_secret_key()
