"""One notebook as a page of the site, as a download, and as a copy for Colab."""

import posixpath
import re
import shutil
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from fourfold.start import course_folder


def colab_address(repo: str, name: str) -> str:
    # Colab opens notebooks from a branch on GitHub, not from a website.
    return f"https://colab.research.google.com/github/{repo}/blob/gh-pages/colab/{name}"


def write(path: Path, source: Path, out: Path, repo: str | None, commit: str) -> str:
    name = path.relative_to(course_folder()).as_posix()
    page = Path("notebooks", name)
    nbformat.write(_run(path, (out / page).parent), _new(source / page))
    shutil.copy(path, _new(out / "downloads" / name))
    if repo:
        nbformat.write(_for_colab(path, name, repo, commit), _new(out / "colab" / name))
    return name


def _new(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _run(path: Path, beside_page: Path) -> nbformat.NotebookNode:
    notebook = nbformat.read(path, 4)
    setup = f"from tools.site import outputs; outputs.install({str(beside_page)!r}, {path.stem!r})"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(setup))
    NotebookClient(notebook, store_widget_state=False).execute(cwd=Path(__file__).parents[2])
    del notebook.cells[0]
    for cell in notebook.cells:
        # An answer cell cannot be filled in here, and an explorer needs no introduction in code.
        if re.fullmatch(r"answer = \.\.\..*\nff\.check\(.*\)|explore\.\w+\(\)", cell.source):
            cell.metadata.tags = ["remove-input"]
    return notebook


def _for_colab(path: Path, name: str, repo: str, commit: str) -> nbformat.NotebookNode:
    notebook = nbformat.read(path, 4)

    def absolute(link: re.Match[str]) -> str:
        return (
            f"]({colab_address(repo, posixpath.normpath(posixpath.join(posixpath.dirname(name), link[1])))})"
        )

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"\]\(([\w./]+\.ipynb)\)", absolute, cell.source)
    install = f'# Run this first.\n%pip install --quiet "git+https://github.com/{repo}@{commit}"'
    notebook.cells.insert(0, nbformat.v4.new_code_cell(install, id="install"))
    return notebook
