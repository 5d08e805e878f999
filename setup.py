"""The dependencies. They are here because no marker in pyproject.toml can tell that a Python is 32-bit."""

import sys

from setuptools import setup

NEEDED = [
    "cattrs>=24.1.3",
    "charset-normalizer>=3.3",
    "filelock>=3.12",
    "jinja2>=3.1",
    "numpy>=1.26",
    "openpyxl>=3.1.5,<3.2",
    "rich>=13",
    "ruamel.yaml>=0.18",
    "typer>=0.17.5,<0.29",  # later ones load pydantic, which adds a tenth of a second to every command
]
# Only verify needs it. It has no wheel for 32 bits, which a browser has too, or for Windows on Arm.
FORMUALIZER = "formualizer>=0.13,<0.14; platform_machine != 'ARM64'"

setup(install_requires=NEEDED + [FORMUALIZER] * (sys.maxsize > 2**32))
