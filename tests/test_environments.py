"""The three ways to install agree, and copying the course loses nobody's work."""

import tomllib
from pathlib import Path

import pytest
import yaml

from fourfold import start
from fourfold.cli import main

ROOT = Path(__file__).parents[1]


def packages(path):
    return [
        name for name in yaml.safe_load((ROOT / path).read_text())["dependencies"] if isinstance(name, str)
    ]


def test_conda_binder_and_pip_ask_for_the_same_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = [*project["dependencies"], *project["optional-dependencies"]["lab"], "python=3.12", "pip"]
    wanted = set({need.split(">")[0]: need for need in needs}.values())
    assert packages("binder/environment.yml") == packages("environment.yml")
    assert {name.replace("-base", "") for name in packages("environment.yml")} == wanted


def test_start_never_overwrites(tmp_path, capsys):
    main(["start", str(tmp_path), "--no-launch"])
    (tmp_path / start.FIRST).write_text("my work")
    (tmp_path / "homework/hw1.ipynb").unlink()
    main(["start", str(tmp_path), "--no-launch"])
    assert (tmp_path / start.FIRST).read_text() == "my work"
    assert len(list(tmp_path.rglob("*.ipynb"))) == 13
    assert "Left 12 as they were" in capsys.readouterr().out


def test_start_in_a_file_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match=r"fourfold: .*file"):
        main(["start", str(tmp_path / "file"), "--no-launch"])
