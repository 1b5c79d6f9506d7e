import io
from types import SimpleNamespace

import pytest

from campaign.management.commands.serve import Command


@pytest.fixture
def invite(settings, monkeypatch):
    """What `--lan` prints on a machine with these addresses."""
    settings.ALLOWED_HOSTS, settings.LAN_URL = ["localhost"], ""

    def printed(*addresses):
        adapter = SimpleNamespace(ips=[SimpleNamespace(ip=address) for address in addresses])
        monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
        Command(stdout=(out := io.StringIO())).invite_phones(8000)
        return out.getvalue()

    return printed


def test_phones_are_given_the_home_network_s_address_and_a_qr_code(invite, settings):
    said = invite("127.0.0.1", "172.17.0.1", "192.168.1.20", ("::1", 0, 0))
    assert "http://192.168.1.20:8000 or http://172.17.0.1:8000" in said
    assert "█" in said
    assert (settings.LAN_URL, "192.168.1.20" in settings.ALLOWED_HOSTS) == ("http://192.168.1.20:8000", True)


def test_a_machine_on_no_network_says_so(invite):
    assert "on no network" in invite("127.0.0.1")
