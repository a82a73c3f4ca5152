"""From a module's name to its file, as Python finds it. A stem is a module's path without `.py`."""

import posixpath
import re
import sys
from collections.abc import Callable, Iterator
from itertools import takewhile

from ..manifests import is_manifest
from ..project import Project, folders_above

# The settings with which hatch-vcs, setuptools-scm and PDM write a package's version to a file.
_WRITTEN = re.compile(r"(?:version[-_]file|write_to)\W{1,9}(?:[\w.-]++/)*+(\w++\.py)")


class Finder:
    def __init__(self, project: Project, is_installed: Callable[[str], bool]) -> None:
        self._entry = project.entry or ""
        self._is_installed = is_installed
        self._files = {path for path in (*project.files, *project.unreadable) if path.endswith(".py")}
        self._folders = {folder for path in self._files for folder in _ancestors(path)}
        self._changing_path = {path for path, text in project.files.items() if "sys.path" in text}
        self._declares = project.declares
        manifests = [path for path in project.files if is_manifest(posixpath.basename(path))]
        self._homes = set(map(posixpath.dirname, manifests))
        self.generated = {name for path in manifests for name in _WRITTEN.findall(project.files[path])}
        self._tops: dict[str, list[str]] = {}  # by name, the packages that lie in no other
        for folder in sorted(self._folders):
            if self.is_package(folder) and not self.is_package(posixpath.dirname(folder)):
                self._tops.setdefault(posixpath.basename(folder), []).append(posixpath.dirname(folder))

    def is_package(self, stem: str) -> bool:
        return posixpath.join(stem, "__init__.py") in self._files

    def is_folder(self, stem: str) -> bool:
        return stem in self._folders and self.file(stem) != f"{stem}.py"

    def exists(self, stem: str) -> bool:
        return stem in self._folders or f"{stem}.py" in self._files

    def file(self, stem: str) -> str | None:
        """None for a folder without `__init__.py`."""
        paths = posixpath.join(stem, "__init__.py"), f"{stem}.py"
        return next((path for path in paths if path in self._files), None)

    def children(self, stem: str) -> list[str]:
        """The names that `pkgutil.iter_modules` gives for a package."""
        stems = map(stem_of, self._files)
        return sorted({posixpath.basename(s) for s in stems if s != stem and posixpath.dirname(s) == stem})

    def packages_above(self, stem: str) -> list[str]:
        """Those that Python imports before a module, outermost first."""
        return [*takewhile(self.is_package, _ancestors(stem))][::-1]

    def name(self, stem: str) -> str:
        return ".".join(posixpath.basename(each) or "project" for each in (*self.packages_above(stem), stem))

    def chain(self, name: str, importer: str) -> list[str]:
        """The stem for each part of a name, whether or not it exists. Empty for what is not the project's."""
        parts = name.lstrip(".").split(".") if name.strip(".") else []
        if level := len(name) - len(name.lstrip(".")):
            package = _joined(posixpath.dirname(importer), *[".."] * (level - 1))
            return [_joined(package, *parts[:count]) for count in range(len(parts) + 1)]
        roots = [root for root in self._roots(parts[0], importer) if self.exists(_joined(root, parts[0]))]
        fitting = [root for root in roots if self.file(_joined(root, *parts))]
        fitting += [root for root in roots if self.file(_joined(root, parts[0]))]
        # A mere folder gives way to a dependency, and one that holds a manifest is no package.
        roots = [root for root in roots if _joined(root, parts[0]) not in self._homes]
        roots = [] if roots and not fitting and self._declares(parts[0], importer) else roots
        fitting += [root for root in roots if self.exists(_joined(root, *parts))]
        fitting += [root for root in roots if importer.startswith(f"{_joined(root, parts[0])}/")]
        for root in fitting:
            if stem_of(importer) != _joined(root, *parts) or self.is_package(stem_of(importer)):
                return [_joined(root, *parts[: count + 1]) for count in range(len(parts))]
        # The folder that was opened is itself a package, whose name only the imports show.
        is_inside = len(parts) > 1 and self.is_package("") and self.exists(_joined(*parts[1:]))
        return self.chain(".".join(["", *parts[1:]]), "") if is_inside and not self.is_library(name) else []

    def is_library(self, name: str) -> bool:
        top = name.partition(".")[0]
        return top in sys.stdlib_module_names or self._is_installed(top)

    def _roots(self, top: str, importer: str) -> list[str]:
        """The folders that may be on the module search path."""
        if self.is_library(top):
            # Only a script's own folder comes before the standard library.
            folder = posixpath.dirname(self._entry)
            is_hidden = f"{_joined(folder, top)}.py" in self._files and not self.is_package(folder)
            return [folder] if self._entry and is_hidden and top in sys.stdlib_module_names else []
        near = [posixpath.dirname(self._entry), *folders_above(importer), *folders_above(self._entry)]
        near = [root for folder in dict.fromkeys(near) for root in (folder, posixpath.join(folder, "src"))]
        packages = [folder for folder in near if self.is_package(folder) and self._entry.startswith(folder)]
        if self._changing_path & {self._entry, importer}:
            fitting = [folder for folder in self._folders if self.file(_joined(folder, top))]
            packages += fitting if len(fitting) == 1 else []
        return [*(root for root in near if not self.is_package(root)), *self._tops.get(top, ()), *packages]


def stem_of(path: str) -> str:
    return posixpath.dirname(path) if posixpath.basename(path) == "__init__.py" else path.removesuffix(".py")


def _joined(*parts: str) -> str:
    path = posixpath.normpath(posixpath.join(*parts) or ".")
    return "" if path == "." else path


def _ancestors(path: str) -> Iterator[str]:
    while path not in ("", "/"):
        path = posixpath.dirname(path)
        yield path
