import functools
import http.server
import subprocess
import sys
import threading

import pytest

from entailstore.assets import spacy_model
from entailstore.errors import AssetError


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """An empty cache, and the folder that a local conda channel serves its archives from."""
    folder = tmp_path / "channel" / "noarch"
    folder.mkdir(parents=True)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("ENTAILSTORE_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv(spacy_model.CHANNEL_VARIABLE, f"http://127.0.0.1:{server.server_port}/channel")
        yield folder
        server.shutdown()


def test_a_failed_download_names_the_way_out(mirror):
    with pytest.raises(AssetError, match=r"Can't download .*Check the network"):
        spacy_model.fetch_spacy_model()


def test_a_download_cut_short_leaves_nothing(mirror, tmp_path):
    (mirror / spacy_model.ARCHIVE).write_bytes(b"PK half")
    with pytest.raises(AssetError, match="cut short"):
        spacy_model.fetch_spacy_model()
    assert not [path for path in (tmp_path / "cache" / "spacy").iterdir() if path.is_dir()]


def test_a_cached_model_needs_no_network(mirror, tmp_path):
    folder = tmp_path / "cache" / "spacy" / f"{spacy_model.NAME}-{spacy_model.VERSION}"
    folder.mkdir(parents=True)
    assert spacy_model.fetch_spacy_model() == folder


def test_two_processes_install_once(tmp_path, monkeypatch):
    monkeypatch.setenv("ENTAILSTORE_CACHE", str(tmp_path))
    script = (
        "import time; from entailstore.assets import spacy_model as m\n"
        "def install(folder): print('installed'); time.sleep(0.3); folder.mkdir()\n"
        "m._install = install; m.fetch_spacy_model()"
    )
    runs = [subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert "".join(run.communicate()[0] for run in runs) == "installed\n"
    assert [run.returncode for run in runs] == [0, 0]
