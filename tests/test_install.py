"""An installed copy has all its files. Only this package is installed, so no network is needed."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests import ROOT
from tests.programs import program

pytestmark = pytest.mark.slow


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def pip(command, *arguments):
    call(sys.executable, "-m", "pip", command, "--no-deps", "--no-index", "--no-build-isolation", *arguments)


def as_wheel(checkout):
    pip("wheel", checkout, "--wheel-dir", checkout / "dist")
    return next(checkout.glob("dist/*.whl"))


def as_git_url(checkout):
    git = [program("git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        call(*git, *arguments, cwd=checkout)
    return f"git+{checkout.as_uri()}"


@pytest.fixture
def checkout(tmp_path):
    checkout = tmp_path / "checkout"
    for name in ("battlesheet", "templates"):
        shutil.copytree(ROOT / name, checkout / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, checkout)
    return checkout


@pytest.mark.parametrize("bits", [32, 64])
def test_only_a_64_bit_python_asks_for_formualizer(bits, checkout):
    backend = "from setuptools.build_meta import prepare_metadata_for_build_wheel as describe"
    call(
        sys.executable,
        "-c",
        f"{backend}; import sys; sys.maxsize = 2**{bits - 1} - 1; describe('.')",
        cwd=checkout,
    )
    needed = next(checkout.glob("*.dist-info/METADATA")).read_text("utf-8")
    assert ("Requires-Dist: numpy" in needed, "Requires-Dist: formualizer" in needed) == (True, bits == 64)


@pytest.mark.parametrize("source", [as_wheel, as_git_url])
def test_it_works_outside_the_checkout_and_inside(source, checkout, tmp_path):
    installed, elsewhere = tmp_path / "installed", tmp_path / "elsewhere"
    pip("install", source(checkout), "--target", installed)
    assert any(installed.glob("*/battlesheet*"))  # the command

    # -S leaves out the hook of an editable install, which would supply whatever the wheel lacks.
    libraries = [str(installed), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(libraries)}
    elsewhere.mkdir()
    for folder in (elsewhere, checkout):
        for arguments in (["new"], ["build", "roster.yaml"], ["print", "roster.xlsx"]):
            call(sys.executable, "-S", "-m", "battlesheet", *arguments, cwd=folder, env=environment)
        assert "@page" in (folder / "roster.html").read_text("utf-8")
