"""A manifest's `source`: fetching it, and what the record may claim. All repositories are local."""

import shutil
import subprocess

import pytest

from aebench.catalog.design import fetch_design, load_design
from aebench.errors import RequestError
from aebench.record import read_record
from support import FIXTURES, aebench, bench_tiny


def git(folder, *arguments):
    settings = ["user.name=T", "user.email=t@example.org", "protocol.file.allow=always"]
    options = [word for setting in settings for word in ("-c", setting)]
    command = ["git", "-C", folder, *options, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def commit(folder):
    git(folder, "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "A step")
    return git(folder, "rev-parse", "HEAD")


def append(path, text="// More.\n"):
    path.write_text(path.read_text() + text)


@pytest.fixture
def upstream(tmp_path):
    """A core whose header is in a submodule. Gives its commit, which is not the newest."""
    part = tmp_path / "part"
    part.mkdir()
    (part / "sizes.svh").write_text("// Sizes.\n")
    commit(part)
    core = shutil.copytree(FIXTURES / "toy_cipher", tmp_path / "core.git")
    append(core / "toy_cipher.sv", '`include "part/sizes.svh"\n')
    git(core, "init", "-q")
    git(core, "submodule", "add", "../part")
    pinned = commit(core)
    append(core / "toy_cipher.sv", "This does not compile.\n")
    commit(core)
    return pinned


@pytest.fixture
def manifest(tmp_path, upstream):
    def write(sources=("core/toy_cipher.sv",), **changes):
        source = {"authors": "A. Author", "address": "../core.git", "commit": upstream} | changes
        lines = ['name = "theirs"', 'interface = "cipher"', 'top = "toy_cipher"']
        lines += [f"sources = {list(sources)}", 'kat = "core/kat.txt"', "[source]"]
        lines += [f"{k} = {'true' if v is True else repr(v)}" for k, v in source.items() if v]
        path = tmp_path / "my core" / "design.toml"
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n".join(lines))
        return path

    return write


def fetched(path):
    fetch_design(str(path), print)
    return load_design(str(path)).source


def test_one_command_fetches_and_measures_and_only_when_asked(manifest, upstream, tmp_path):
    path = manifest(commit=upstream[:9])
    for command in ("verify", "bench"):
        refused = aebench(command, path, cwd=tmp_path)
        assert refused.returncode == 2
        assert "Add --fetch to check out ../core.git" in refused.stderr
    assert [file.name for file in path.parent.iterdir()] == ["design.toml"]

    result = bench_tiny(path, "--fetch", "--no-glitch", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert f"A. Author; ../core.git at commit {upstream[:12]}; unpatched\n" in result.stdout
    source = read_record(tmp_path / "runs/tiny/synth/theirs.json").source
    assert (source.commit, source.checked, source.patched) == (upstream, True, False)

    shutil.rmtree(path.parent / "core")
    assert aebench("verify", path, "--fetch", cwd=tmp_path).returncode == 0


def test_an_edit_stays_a_patch_when_it_is_committed(manifest, upstream):
    fetched(manifest())
    path = manifest(commit=None)
    append(path.parent / "core/toy_cipher.sv")
    commit(path.parent / "core")
    source = load_design(str(path)).source
    assert (source.commit, source.patched, source.changed) == (upstream, True, ("toy_cipher.sv",))


@pytest.mark.parametrize("name", ["toy_cipher.sv", "part/sizes.svh"])
def test_an_edit_is_kept_and_recorded(manifest, name):
    path = manifest()
    assert not fetched(path).patched
    file = path.parent / "core" / name
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    append(path.parent / "core/kat.txt", "# No RTL.\n")
    assert not fetched(path).patched
    append(file)
    source = fetched(path)
    assert (source.patched, source.changed) == (True, (file.name,))
    assert file.read_text().endswith("// More.\n")


def test_a_wrapper_is_added_and_an_edited_copy_is_a_patch(manifest):
    path = manifest(["core/toy_cipher.sv", "wrapper.sv"])
    (path.parent / "wrapper.sv").write_text("module wrapper; endmodule\n")
    assert str(fetched(path)).endswith("; unpatched, with wrapper.sv added")
    copy = shutil.copyfile(path.parent / "core/toy_cipher.sv", path.parent / "toy_cipher.sv")
    assert not fetched(manifest(["toy_cipher.sv"])).patched
    append(copy)
    assert str(fetched(path)).endswith("; patched in toy_cipher.sv")


def test_a_checkout_of_another_commit_is_refused(manifest, tmp_path):
    path = manifest()
    git(path.parent, "clone", "-q", "../core.git")
    with pytest.raises(RequestError, match=r"toy_cipher\.sv is not that of"):
        fetched(path)
    assert fetched(manifest(patched=True)).changed == ("toy_cipher.sv",)
    with pytest.raises(RequestError, match="has no commit 1234567"):
        fetched(manifest(commit="1234567"))


def test_a_checkout_is_checked_though_the_manifest_says_less(manifest, upstream):
    path = manifest()
    fetched(path)
    append(path.parent / "core/toy_cipher.sv")
    for source in (fetched(manifest(address=None)), fetched(manifest(commit=None))):
        assert (source.commit, source.patched) == (upstream, True)


def test_a_copy_without_history_is_not_checked(manifest):
    path = manifest()
    shutil.copytree(FIXTURES / "toy_cipher", path.parent / "core")
    commit(path.parent)  # The user's own repository.
    assert str(fetched(path)).endswith("unpatched (as the manifest states; not checked)")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"address": "--upload-pack=touch ran"}, "is not the address of a repository"),
        ({"address": "ext::sh -c touch% ran"}, "transport 'ext' not allowed"),
        ({"address": "../nothing; touch ran"}, "cannot fetch"),
        ({"address": "file://me:secret@/core.git"}, "holds a user or a password"),
        ({"commit": "--orphan=x"}, "is not a commit's hash"),
        ({"commit": "main"}, "a branch or a tag could move"),
        ({"commit": "abcdef1"}, "it has no commit abcdef1"),
        ({"commit": None}, "--fetch needs source.commit"),
        ({"authors": None, "address": None}, "needs authors or an address"),
    ],
)
def test_a_bad_source_leaves_nothing(manifest, tmp_path, changes, words):
    git(tmp_path / "core.git", "tag", "abcdef1")
    path = manifest(**changes)
    with pytest.raises(RequestError, match=words):
        fetched(path)
    assert [file.name for file in path.parent.iterdir()] == ["design.toml"]
