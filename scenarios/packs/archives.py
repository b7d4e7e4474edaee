"""Opens a zip, which is also what a workbook is, without trusting what it says of itself."""

import io
import zipfile
import zlib

from scenarios.packs.limits import MOST_ZIP_ENTRIES, Allowance
from scenarios.tables import DataError, Oversized

_ENCRYPTED = 0x1
# Python unpacks the other methods without a bound on their output.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def members(file: str, data: bytes, allowance: Allowance) -> dict[str, bytes]:
    """Nothing is written to disk, so a member's path is only ever a label."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = archive.infolist()
            if len(entries) > MOST_ZIP_ENTRIES:
                raise Oversized(file, f"there are too many files: a zip has at most {MOST_ZIP_ENTRIES} entries")
            if any(entry.flag_bits & _ENCRYPTED or entry.compress_type not in _METHODS for entry in entries):
                raise DataError(file, "this has a password or an unusual compression: zip it again without")
            if len({entry.filename for entry in entries}) < len(entries):
                raise DataError(file, "this has two files of one name: zip it again with one")
            allowance.unpack(file, sum(entry.file_size for entry in entries))
            found = {}
            for entry in entries:
                if not entry.filename.endswith("/"):
                    with archive.open(entry) as member:
                        found[entry.filename] = member.read(entry.file_size + 1)
            return found
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError, NotImplementedError, OverflowError):
        raise DataError(file, "this is damaged or cut short: save it again") from None
