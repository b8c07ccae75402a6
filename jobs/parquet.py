"""A run's Parquet files, on any file system that fsspec reaches. Paths are spelt as Spark takes them."""

from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq
from upath import UPath


def dataset(path: str) -> ds.Dataset:
    place = UPath(path)
    # Spark writes behind the back of fsspec's cache of listings.
    place.fs.invalidate_cache()
    return ds.dataset(place.path, filesystem=place.fs)


@contextmanager
def parquet_writer(path: str, schema: pa.Schema) -> Iterator[pq.ParquetWriter]:
    place = UPath(path)
    place.parent.mkdir(parents=True, exist_ok=True)
    with place.open("wb") as file, pq.ParquetWriter(file, schema) as writer:
        yield writer
