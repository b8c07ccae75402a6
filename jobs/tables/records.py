"""The lines of a CSV file, as text. It loads no Arrow, so that checking a text starts quickly."""

import csv
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from schemas.errors import DataError
from schemas.source import Source


def records(path: Path, source: Source) -> Iterator[tuple[int, list[str]]]:
    """The lines that are not empty, with their numbers."""
    delimiter = source.delimiter or ("\t" if path.suffix.lower() == ".tsv" else ",")
    line = source.skip_rows
    try:
        with path.open(encoding=source.encoding, newline="") as file:
            reader = csv.reader(
                islice(file, source.skip_rows, None), delimiter=delimiter, skipinitialspace=True, strict=True
            )
            for row in reader:
                line = source.skip_rows + reader.line_num
                if any(map(str.strip, row)):
                    yield line, row
    except (UnicodeError, LookupError):
        raise DataError(
            f"{path} cannot be read as {source.encoding.removesuffix('-sig')}. "
            "Save it as UTF-8, or set the source's encoding, such as cp1252, gbk or utf-16."
        ) from None
    except csv.Error as error:
        raise DataError(
            f"{path}, line {line + 1}: {error}. Check its quotation marks and delimiter."
        ) from None
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}.") from None
