"""`setalg explore` as a process of its own on the loopback address. Its page is tested in `tests/teaching/`."""

import http.client
import json
from urllib.parse import urlsplit

import pytest

from setalg.cli.main import execute
from setalg.teaching.explorer import server
from tests.support.explorer import exploring
from tests.support.programs import HOSTILE


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explore")
    (file := folder / "<b>mine.setalg").write_text(HOSTILE, encoding="utf-8")
    with exploring(str(file), folder=folder) as started:
        yield started
    assert list(folder.iterdir()) == [file]
    assert file.read_text(encoding="utf-8") == HOSTILE


def fetched(address, path="/", body=None, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=120)
    try:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


def test_it_listens_on_the_loopback_address_and_refuses_a_port_that_is_taken(capsys):
    with server.listen(0, {}) as taken:
        host, port = taken.server_address
        assert host == "127.0.0.1"
        assert execute(["explore", "--no-browser", "--port", str(port)]) == 2
    assert "Choose another --port" in capsys.readouterr().err


def test_without_a_port_the_address_is_the_same_each_time_unless_it_is_taken(monkeypatch):
    with server.listen(0, {}) as taken:
        monkeypatch.setattr(server, "USUAL_PORT", taken.server_port)
        with server.listen(None, {}) as second:
            assert second.server_port != taken.server_port
    with server.listen(None, {}) as again:
        assert again.server_port == taken.server_port


@pytest.mark.parametrize(("path", "body"), [("/", None), ("/stop/a", "")])
def test_a_request_under_another_name_or_from_another_site_is_refused(address, path, body):
    assert (
        fetched(address, path, body)[0] == fetched(address, path, body, Origin=address.rstrip("/"))[0] == 200
    )
    assert fetched(address, path, body, Host="other.invalid")[0] == 403
    assert fetched(address, path, body, Origin="http://other.invalid")[0] == 403


def test_only_the_files_of_the_page_are_served(address):
    assert [fetched(address, path)[0] for path in ("/main.js", "/../server.py", "/<b>mine.setalg")] == [
        200,
        404,
        404,
    ]


def test_the_given_file_is_the_one_that_opens(address):
    catalogue = json.loads(fetched(address, "/catalogue.json")[1])
    assert [one["text"] for one in catalogue["examples"] if one["key"] == catalogue["opening"]] == [HOSTILE]


def test_an_engine_outlives_a_malformed_request_and_is_replaced_after_a_stop(address):
    question = json.dumps({"task": "answer", "text": "size({3..7})", "row": 0}, indent=1)
    assert "failure" in json.loads(fetched(address, "/ask/a", "no\nJSON")[1])
    for _ in range(2):
        assert json.loads(fetched(address, "/ask/a", question)[1])["value"]["brief"] == "5"
        assert fetched(address, "/stop/a", "")[0] == 200
