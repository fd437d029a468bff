import os
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage


class WholeFileStorage(FileSystemStorage):
    """A file is there whole or not at all, even after a kill or on a full disk.

    Names are ours and unique, so writing one again repeats the same work, and simply replaces it.
    """

    def __init__(self, *, flush: bool = True, **options: Any) -> None:
        super().__init__(allow_overwrite=True, **options)
        self.flush = flush

    def _save(self, name: str, content: File[bytes]) -> str:
        target = Path(self.path(name))
        target.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=target.parent, prefix=".writing-", delete=False) as draft:
            try:
                draft.writelines(content.chunks(2**20))
                draft.flush()
                if self.flush:
                    os.fsync(draft.fileno())
                Path(draft.name).replace(target)
            finally:
                Path(draft.name).unlink(missing_ok=True)
        return name
