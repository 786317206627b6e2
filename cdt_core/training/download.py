"""Downloading the raw Quick, Draw! files, whole or in part, and going on after an interruption."""

import http.client
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path

from tqdm import tqdm

from cdt_core.errors import InputError

_CHUNK = 2**20


def download_class(base_url: str, name: str, folder: Path, sketches: int | None = None) -> int:
    """Bring `<name>.ndjson` up to its first `sketches` lines, or to the whole. Returns the lines that it has."""
    folder.mkdir(parents=True, exist_ok=True)
    path, url = folder / f"{name}.ndjson", f"{base_url.rstrip('/')}/{urllib.parse.quote(name)}.ndjson"
    count, size, last = _whole_lines(path)
    if sketches is not None and count >= sketches:
        return count
    # Asking for the last line again shows that the file on disk is the start of this one.
    request = urllib.request.Request(url, headers={"Range": f"bytes={size - len(last)}-"})
    mismatch = InputError(f"{path} is not the start of {url}. Move it, or choose another folder.")
    try:
        with urllib.request.urlopen(request, timeout=60) as response, path.open("ab") as file:
            unwanted = size - len(last) if response.status != 206 else 0
            while unwanted and (skipped := len(response.read(min(unwanted, _CHUNK)))):
                unwanted -= skipped
            if response.read(len(last)) != last:
                raise mismatch
            file.truncate(size)
            for line in tqdm(response, desc=name, initial=count, total=sketches, unit=" sketches", disable=None):
                if not line.endswith(b"\n") and response.length:
                    break
                file.write(line)
                count += 1
                if count == sketches:
                    return count
            if response.length:
                raise ConnectionError("the connection closed early")
    except urllib.error.HTTPError as error:
        raise (mismatch if error.code == 416 else InputError(f"{url} answered {error.code} {error.reason}.")) from error
    except (OSError, http.client.HTTPException) as error:
        raise InputError(f"The download of {url} stopped: {error}. Run the command again to go on.") from error
    return count


def _whole_lines(path: Path) -> tuple[int, int, bytes]:
    """Their number, their size in bytes, and the last of them."""
    count, size, last = 0, 0, b""
    if path.exists():
        with path.open("rb") as file:
            for line in file:
                if line.endswith(b"\n"):
                    count, size, last = count + 1, size + len(line), line
    return count, size, last
