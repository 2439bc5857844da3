"""spaCy's small English pipeline, which is on conda-forge but not on PyPI."""

import asyncio
import hashlib
import logging
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock

from entailstore.assets.cache import cache_folder
from entailstore.errors import AssetError

NAME = "en_core_web_sm"
VERSION = "3.8.0"
ARCHIVE = f"spacy-model-{NAME}-{VERSION}-pyhd8ed1ab_0.conda"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
CHANNEL_VARIABLE = "ENTAILSTORE_CONDA_CHANNEL"
TIMEOUT_SECONDS = 600


def fetch_spacy_model() -> Path:
    """The folder of the default pipeline, for `spacy.load`. Only the first call needs the network."""
    folder = cache_folder() / "spacy" / f"{NAME}-{VERSION}"
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / f"{NAME}.lock"):
            if not folder.is_dir():
                logging.getLogger(__name__).info("Downloading %s, once", NAME)
                _install(folder)
    except OSError as error:
        raise AssetError(
            f"Can't write spaCy's {NAME} to {folder.parent}: {error}. Set ENTAILSTORE_CACHE to a writable folder."
        ) from error
    return folder


def _install(folder: Path) -> None:
    """Download, verify and unpack beside `folder`, then rename, so that it is there whole or not at all."""
    from rattler.package_streaming import extract

    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        archive, unpacked = Path(scratch, ARCHIVE), Path(scratch, "unpacked")
        channel = os.environ.get(CHANNEL_VARIABLE) or "conda-forge"
        way_out = f"Check the network and try again, or set {CHANNEL_VARIABLE} to a mirror of conda-forge."
        try:
            # In a thread of its own, since a notebook or a web server already runs an event loop in this one.
            with ThreadPoolExecutor(1) as pool:
                pool.submit(asyncio.run, _download(channel, archive)).result()
        except Exception as error:  # rattler's errors share no narrower base class
            raise AssetError(f"Can't download spaCy's {NAME} from {channel}: {error}. {way_out}") from error
        if hashlib.sha256(archive.read_bytes()).hexdigest() != SHA256:
            raise AssetError(f"The download of spaCy's {NAME} from {channel} is cut short or altered. {way_out}")
        extract(archive, unpacked)
        (unpacked / "site-packages" / NAME / folder.name).rename(folder)


async def _download(channel: str, archive: Path) -> None:
    from rattler import Channel, Client
    from rattler.package_streaming import download_to_path

    url = f"{Channel(channel).base_url}noarch/{ARCHIVE}"
    await download_to_path(Client(timeout=TIMEOUT_SECONDS), url, archive)
