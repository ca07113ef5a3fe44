"""Lasting ids for a student's comments and adjustments, by which the page knows one whatever is around it.

The page gives an `id` to what it adds. An item that was typed has none, and goes by its content until that
would stop finding it: only then is its id written into the file.
"""

import hashlib
from collections.abc import Sequence

import msgspec

from grader._model.review import Adjust, Remark


def ids_of(items: Sequence[Remark | Adjust]) -> list[str]:
    """All different, even where a teacher has copied an item with its id."""
    written = {item.id for item in items}
    ids: list[str] = []
    for item in items:
        id_ = item.id
        if not id_ or id_ in ids:
            id_ = _digest(msgspec.json.encode(item))
            while id_ in ids or id_ in written:
                id_ = _digest(id_.encode())
        ids.append(id_)
    return ids


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:8]
