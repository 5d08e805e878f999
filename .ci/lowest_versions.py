"""Print each dependency of the installed package, pinned to the lowest version that it allows."""

import re
from importlib.metadata import requires

for dependency in requires("battlesheet"):
    if "extra ==" not in dependency and (bound := re.match(r"([\w.-]+)[^;]*>=([\d.]+)", dependency)):
        print(f"{bound[1]}=={bound[2]}")
