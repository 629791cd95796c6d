"""Short names that change when, and only when, the thing named does."""

import json
from hashlib import blake2b

import numpy as np

from lr_explorer.data.dataset import Dataset


def fingerprint(*parts: object) -> str:
    digest = blake2b(digest_size=8)
    for part in parts:
        digest.update(
            np.ascontiguousarray(part).data if isinstance(part, np.ndarray) else repr(part).encode()
        )
    return digest.hexdigest()


def table_id(data: Dataset) -> str:
    """Names an upload in a link: the same table, uploaded again, gets the same name."""
    names = json.dumps([data.feature_names, data.class_names])
    return fingerprint(*data.X.T, data.y, names)
