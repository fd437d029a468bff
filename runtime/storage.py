import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage

from runtime.scratch import scratch_folder


class FinishedFile(File[bytes]):
    """A file of our own on disk that nothing will write to again, so that storage may share it instead of copying."""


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
            if isinstance(content, FinishedFile):
                with suppress(OSError):  # it is on another disk, or on one that has no links
                    path.hardlink_to(str(content.name))
            is_linked = path.exists()
            with path.open("ab") as draft:
                path.chmod(0o600)
                if not is_linked:
                    draft.writelines(content.chunks(2**20))
                draft.flush()
                if self.flush:
                    os.fsync(draft.fileno())
            target.parent.mkdir(parents=True, exist_ok=True)
            path.replace(target)  # once it is closed: Windows renames no open file
        return name
