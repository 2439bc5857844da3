"""Which files to read, and their bytes and text."""

import gzip
import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, cast

import webencodings

from entailstore.errors import InputError

OnError = Callable[[InputError], None]
"""Told of each record that can't be read; reading then goes on."""

FORMATS = {
    "text": (".txt", ".text", ".md", ".markdown", ".rst"),
    "jsonl": (".jsonl", ".ndjson"),
    "json": (".json",),
    "csv": (".csv", ".tsv", ".tab"),
    "excel": (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    "html": (".html", ".htm", ".xhtml"),
    "xml": (".xml", ".nxml"),
    "pdf": (".pdf",),
    "word": (".docx",),
}
MAX_RECORD_CHARACTERS = 20_000_000
MAX_FILE_BYTES = 500_000_000
"""For formats that can't be streamed, after unpacking."""

_FORMAT_OF = {suffix: name for name, suffixes in FORMATS.items() for suffix in suffixes}
_TO_CONVERT = (".doc", ".rtf", ".odt", ".epub", ".pages")
_IGNORED_PREFIXES = (".", "~$", "__MACOSX")
_CHUNK_BYTES = 1 << 16


def find_files(
    paths: Iterable[str | Path] | str | Path, *, on_skip: Callable[[Path], None] | None = None
) -> list[Path]:
    """The files to read, each once, as absolute paths: in the order given, and by name within a folder.

    Folders are searched at every depth, but not for hidden files and editors' lock files. `on_skip` is told of each
    file in them that is of no known format.
    """
    found: dict[Path, Path] = {}
    for given in [paths] if isinstance(paths, str | Path) else paths:
        path = Path(given).expanduser()
        with reading(path):
            if given == "" or not path.exists():
                raise InputError(f"There is no file or folder {str(given)!r}. Check the path.")
            files = list(_walk(path, on_skip)) if path.is_dir() else [path]
        if not files:
            raise InputError(f"The folder {path} has no file to read. These are read: {', '.join(_FORMAT_OF)}.")
        for file in files:
            found.setdefault(Path(os.path.realpath(file)), absolute(file))
    return list(found.values())


def absolute(path: str | Path) -> Path:
    """One spelling for a file or folder. A link to a file keeps its own name, which tells its format."""
    path = Path(path).expanduser()
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _walk(top: Path, on_skip: Callable[[Path], None] | None) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"Can't list {error.filename}: {error.strerror}. Fix that, or name the other folders.")

    seen = set()
    for folder, folders, names in os.walk(top, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith(_IGNORED_PREFIXES))
        for name in sorted(name for name in names if not name.startswith(_IGNORED_PREFIXES)):
            path = Path(folder, name)
            # Documents in other formats stay in, so that reading names them.
            if suffix_of(path) in (*_FORMAT_OF, *_TO_CONVERT) and not path.is_fifo():
                yield path
            elif on_skip:
                on_skip(path)


def suffix_of(path: Path) -> str:
    """The suffix in lower case, before any `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def format_of(path: Path) -> str:
    """A key of `FORMATS`. A file with no suffix is text."""
    suffix = suffix_of(path) or ".txt"
    if suffix not in _FORMAT_OF:
        raise InputError(f"{path}: {suffix} files are not read. Save it as one of {', '.join(_FORMAT_OF)}.")
    return _FORMAT_OF[suffix]


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn failures of the disk and of gzip into errors that name the file."""
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: the gzip data is damaged or cut short ({error}). Get a whole copy.") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}. Check the path and its permissions.") from error


def report(error: InputError, on_error: OnError | None) -> None:
    if on_error is None:
        raise error
    on_error(error)


def open_bytes(path: Path) -> IO[bytes]:
    return cast(IO[bytes], gzip.open(path)) if path.suffix.lower() == ".gz" else path.open("rb")


def read_whole(path: Path) -> io.BytesIO:
    """All of a file whose format can't be streamed."""
    whole = io.BytesIO()
    size = path.stat().st_size
    with open_bytes(path) as file:
        while size <= MAX_FILE_BYTES and (chunk := file.read(_CHUNK_BYTES)):
            whole.write(chunk)
            size = max(size, whole.tell())
    if zipfile.is_zipfile(whole):
        try:
            size = max(size, sum(member.file_size for member in zipfile.ZipFile(whole).infolist()))
        except zipfile.BadZipFile as error:
            raise InputError(f"{path}: the file is damaged ({error}). Get a whole copy.") from error
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"{path}: it unpacks to over {MAX_FILE_BYTES:,} bytes, the limit for {suffix_of(path)}. "
            "Split it, or export it as text, CSV or JSON Lines."
        )
    whole.seek(0)
    return whole


def text_chunks(path: Path, encoding: str | None = None) -> Iterator[str]:
    """A file's text, with "\\n" for every line end. Pass it through `checked`: a bad byte is still in it."""
    if not webencodings.lookup(encoding or "utf-8"):
        raise InputError(f"{encoding!r} is no known encoding. Try utf-8, windows-1252 or utf-16.")
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    with open_bytes(path) as file:
        chunks = iter(partial(file.read, _CHUNK_BYTES), b"")
        try:
            for chunk in webencodings.iter_decode(chunks, encoding or "utf-8", errors="surrogateescape")[0]:
                yield line_ends.decode(chunk)
        except UnicodeError as error:
            raise InputError(f"{path}: its text is damaged ({error}). Save it again as UTF-8.") from error
    yield line_ends.decode("", final=True)


def text_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """A file's lines, each with its "\\n"."""
    pending: list[str] = []
    number, size = 1, 0
    for chunk in text_chunks(path, encoding):
        *whole, rest = chunk.split("\n")
        for line in whole:
            yield "".join([*pending, line, "\n"])
            pending, number, size = [], number + 1, 0
        pending.append(rest)
        if (size := size + len(rest)) > MAX_RECORD_CHARACTERS:
            raise InputError(
                f"{path}, line {number}: over the limit of {MAX_RECORD_CHARACTERS:,} characters. Split it."
            )
    if size:
        yield "".join(pending)


def checked(text: str, path: Path, line: int = 1) -> str:
    """`text`, which starts on `line`, unless it has bytes that its encoding does not allow."""
    try:
        text.encode()
        bad = text.find("\0") if 5 * text.count("\0") > len(text) else -1  # UTF-16 with no byte-order mark
    except UnicodeEncodeError as error:
        bad = error.start
    if bad >= 0:
        line += text.count("\n", 0, bad)
        raise InputError(
            f"{path}, line {line}: byte 0x{ord(text[bad]) & 0xFF:02X} is not UTF-8 text. "
            "Save the file as UTF-8, or name its encoding, such as --encoding windows-1252."
        )
    return text
