import os

import pytest

from solver.errors import InputError
from solver.render import save, write_files
from solver.working.document import Document, Prose

DOCUMENT = Document("Title", (Prose("Words."),))


def test_the_suffix_picks_the_format_and_folders_are_made(tmp_path):
    paths = [tmp_path / "new" / name for name in ("a.TEX", "a.md")]
    save(DOCUMENT, paths)
    assert r"\begin{document}" in paths[0].read_text()
    assert paths[1].read_text() == "# Title\n\nWords.\n"


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_an_input_is_never_written_over(tmp_path, link):
    source = target = tmp_path / "data.csv"
    source.write_text("1,2")
    if link:
        link(source, target := tmp_path / "other.csv")
    with pytest.raises(InputError, match="is an input"):
        write_files({target: b"new"}, [source])
    assert source.read_text() == "1,2"


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ("b.csv", "no table"),
        ("b.xyz", "Cannot tell"),
        ("a.md/b.md", "is a file"),
        ("c.md", "folder"),
    ],
)
def test_nothing_is_replaced_unless_all_can_be_written(tmp_path, second, cause):
    (tmp_path / "a.md").write_text("old")
    (tmp_path / "c.md").mkdir()
    with pytest.raises(InputError, match=cause):
        save(DOCUMENT, [tmp_path / "a.md", tmp_path / second])
    assert (tmp_path / "a.md").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.md", "c.md"]


def test_a_stream_that_fails_leaves_the_old_file(tmp_path):
    def stream():
        yield b"half"
        raise OSError(28, "No space left on device")

    (tmp_path / "a").write_text("old")
    with pytest.raises(InputError, match="No space left"):
        write_files({tmp_path / "a": stream()})
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_private_file_stays_private(tmp_path):
    key = tmp_path / "key.md"
    key.touch(0o600)
    save(DOCUMENT, [key])
    assert key.stat().st_mode & 0o777 == 0o600
