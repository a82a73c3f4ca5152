"""A folder of source, as text. Nothing here touches a disk."""

import posixpath
from collections.abc import Callable, Hashable, Iterator, Mapping
from copy import copy
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias

from .. import limits
from ..model import InputError, quoted
from ..syntax.document import Version, normalized

if TYPE_CHECKING:
    from .manifests import Range

Language: TypeAlias = Literal["python", "typescript"]
SUFFIXES: dict[Language, tuple[str, ...]] = {
    "python": (".py",),
    "typescript": (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"),
}
NARROW_IT = "Choose the folder that holds the server, or name its files."
_TOO_LONG = f"The file has more than {limits.OTHER_CHARACTERS:,} characters, the limit for source code."


class Project:
    """`files` has each file's text by its path. `entry` is the file of the server, where there are several.

    Paths are kept with / between folders and without "./". One pasted text has the path "".
    """

    def __init__(self, files: Mapping[str, str], entry: str | None = None) -> None:
        if not isinstance(files, Mapping):
            raise TypeError('A Project takes each file\'s text by its path: Project({"server.py": text}).')
        check_count(len(files))
        self.files: dict[str, str] = {}
        for given, text in files.items():
            path = normal_path(given)
            if not isinstance(text, str):
                raise TypeError(f"The text of {quoted(path)} is {type(text).__name__}, and must be str.")
            if path in self.files:
                raise InputError("Two files have this path. Leave one out.", file=path)
            self.files[path] = normalized(text)
        check_size(sum(map(len, self.files.values())))
        self.unreadable = {
            path: InputError(_TOO_LONG, file=path)
            for path, text in self.files.items()
            if language_of(path) and len(text) > limits.OTHER_CHARACTERS
        }
        for path in self.unreadable:
            del self.files[path]
        self.label: Callable[[str], str] = str  # what findings call a file
        self.entry = None if entry is None else self._path_of(entry)
        # Syntax trees, under the interpreters' own keys. Reading again with another version finds them here.
        self.parsed: dict[Hashable, Any] = {}
        self.assumed: dict[str, Version] = {}
        self._scripts = {path for path, text in self.files.items() if "# /// script" in text}
        self._ranges: dict[tuple[str, str, Language | None], Range] = {}

    def __repr__(self) -> str:
        return f"<Project of {len(self.files)} files>"

    def sources(self, language: Language) -> list[str]:
        return sorted(path for path in self.files if not path or language_of(path) == language)

    def starting_at(self, entry: str) -> Self:
        project = copy(self)
        project.entry = self._path_of(entry)
        return project

    def assuming(self, versions: Mapping[str, Version], parsed: dict[Hashable, Any]) -> Self:
        project = copy(self)
        project.parsed = parsed
        project.assumed = {**self.assumed, **versions}
        return project

    def version(self, package: str, near: str = "") -> Version | None:
        """The version that the file `near` gets, as far as it is known: `^3.23.8` with no lock gives (3,)."""
        return self.range(package, near).version or self.assumed.get(package)

    def declares(self, package: str, near: str = "") -> bool:
        """Whether a manifest or a lock file names the package, with or without a version."""
        return self.range(package, near).is_declared

    def range(self, package: str, near: str = "") -> "Range":
        from .manifests import range_of

        # A folder's files share their manifests, but a Python script may have its own.
        is_script = near in self._scripts
        key = (package, near if is_script else posixpath.dirname(near), language_of(near))
        if key not in self._ranges:
            self._ranges[key] = range_of(package, near, self.files, is_script)
        return self._ranges[key]

    def _path_of(self, entry: str) -> str:
        """An entry may leave out the folders in front, where that names one file."""
        path = normal_path(entry)
        paths = [*self.files, *self.unreadable]
        fitting = [path] if path in paths else [p for p in paths if p.endswith(f"/{path}")]
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            raise InputError(f"Several files are called {quoted(path)}. Give the entry's folder too.")
        raise InputError(f"The entry {quoted(path)} is not among the project's files.")


def language_of(path: str) -> Language | None:
    return next((language for language, suffixes in SUFFIXES.items() if path.endswith(suffixes)), None)


def normal_path(path: str) -> str:
    return posixpath.normpath(str(path).replace("\\", "/")) if path else ""


def folders_above(path: str) -> Iterator[str]:
    """The file's own folder and each one above it, nearest first. "" is where relative paths start."""
    folder = posixpath.dirname(path)
    for _ in range(folder.count("/") + limits.FOLDERS_ABOVE):
        yield folder
        if folder == "/":
            return
        folder = posixpath.normpath(posixpath.join(folder, ".."))
        folder = "" if folder == "." else folder


def at_least(version: Version | None, wanted: Version) -> bool:
    """What a version leaves open counts as the newest, which is what a fresh install gets."""
    return version is None or version >= wanted[: len(version)]


def check_count(files: int) -> None:
    if files > limits.PROJECT_FILES:
        raise InputError(f"The project has more than {limits.PROJECT_FILES:,} files, the limit. {NARROW_IT}")


def check_size(characters: int) -> None:
    if characters > limits.PROJECT_CHARACTERS:
        message = f"The project has more than {limits.PROJECT_CHARACTERS:,} characters, the limit."
        raise InputError(f"{message} {NARROW_IT}")
