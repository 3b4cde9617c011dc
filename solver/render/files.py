"""Writing files: each whole or not at all, and never over an input."""

from __future__ import annotations

import contextlib
import os
import stat
from collections.abc import Iterable, Mapping
from pathlib import Path

from solver.errors import InputError

_COPIED_FOLDERS = ("wording", "phrases", "layouts", "figures", "quiz")


def write_files(
    contents: Mapping[Path, bytes | Iterable[bytes]],
    protected: Iterable[Path] = (),
    templates: Path | None = None,
) -> None:
    """All are written in full beside their places before any is replaced."""
    inputs = [*protected, *(_template_places(templates) if templates else ())]
    drafts: dict[Path, tuple[Path, Path]] = {}
    path = Path()
    try:
        for path in contents:
            _check(path, inputs)
        for path, content in contents.items():
            # A link is followed, as any editor would, not replaced.
            target = Path(os.path.realpath(path))
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = target.with_name(f".pca-solver-{os.urandom(6).hex()}.tmp")
            drafts[path] = draft, target
            with draft.open("xb") as file:
                if target.exists():
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                file.writelines([content] if isinstance(content, bytes) else content)
        for path in drafts:
            os.replace(*drafts[path])
    except OSError as error:
        cause = error.strerror or error
        if isinstance(error, FileExistsError | NotADirectoryError):
            cause = "part of its path is a file, not a folder"
        raise InputError(f"Cannot write {path}: {cause}.") from error
    finally:
        for draft, _ in drafts.values():
            with contextlib.suppress(OSError):
                draft.unlink()


def _check(path: Path, inputs: list[Path]) -> None:
    target = Path(os.path.realpath(path))
    if not target.exists():
        return
    if not target.is_file():
        kind = "a folder" if target.is_dir() else "not an ordinary file"
        raise InputError(f"Cannot write {path}: it is {kind}.")
    if any(source.exists() and target.samefile(source) for source in inputs):
        raise InputError(f"{path} is an input, so it is not written over. Choose another name.")
    if not os.access(target, os.W_OK):
        raise InputError(f"Cannot write {path}: it is read-only.")


def _template_places(folder: Path) -> dict[Path, Path]:
    """Where in this folder each built-in template would be overridden."""
    from solver.render.templates import BUILT_IN

    return {
        folder / source.relative_to(BUILT_IN): source
        for name in _COPIED_FOLDERS
        for source in sorted((BUILT_IN / name).rglob("*"))
        if source.is_file()
    }


def copy_templates(folder: Path) -> tuple[list[Path], list[Path]]:
    """The files copied, and those left alone because they were already there."""
    sources = _template_places(folder)
    new = {path: x.read_bytes() for path, x in sources.items() if not os.path.lexists(path)}
    write_files(new)
    return list(new), [path for path in sources if path not in new]
