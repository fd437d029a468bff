import os
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage

from runtime.scratch import scratch_folder


class WholeFileStorage(FileSystemStorage):
    """A file is there whole or not at all, even after a kill or on a full disk.

    Names are ours and unique, so writing one again repeats the same work, and simply replaces it.
    """

    def __init__(self, *, flush: bool = True, **options: Any) -> None:
        super().__init__(allow_overwrite=True, **options)
        self.flush = flush

    def _save(self, name: str, content: File[bytes]) -> str:
        target, drafts = Path(self.path(name)), Path(self.path(".drafts"))  # one disk, so that a rename will do
        drafts.mkdir(parents=True, exist_ok=True)
        with scratch_folder(drafts) as folder:
            path = folder / "draft"
            path.touch(mode=0o600)
            with path.open("wb") as draft:
                draft.writelines(content.chunks(2**20))
                draft.flush()
                if self.flush:
                    os.fsync(draft.fileno())
            target.parent.mkdir(parents=True, exist_ok=True)
            path.replace(target)  # once it is closed: Windows renames no open file
        return name
