"""Bringing the JSON of an earlier format up to the present one, a version at a time."""

from collections.abc import Callable
from typing import Any

from battlesheet.model import fold
from battlesheet.roster.values import says_nothing

Json = dict[str, Any]

# Each default that format 3 changes, by its roster key, as a roster would write it.
_DEFAULTS_OF_FORMAT_2 = {
    "rules": "classic",
    "overkill": "pooled",
    "retarget": "manual",
    "front": "unlimited",
    "areas": "pooled",
    "flight": "manual",
    "known_effects": "no",
}


def _to_format_2(snapshot: Json) -> None:
    """Format 2 renames two keys of a group's defences. All its new keys have defaults."""
    for group in (*snapshot["base"]["groups"], *(each["group"] for each in snapshot["retired"])):
        defences = group["defences"]
        defences["resistances"] = defences.pop("guards")
        defences["resistances_unless"] = defences.pop("guards_unless")


def _to_format_3(snapshot: Json) -> None:
    """Its new keys have defaults."""
    _remember_stats(snapshot)
    _keep_defaults(snapshot, _DEFAULTS_OF_FORMAT_2)
    _keep_orders(snapshot)
    _forget_marks_of_creatures(snapshot)


def _keep_defaults(snapshot: Json, defaults: dict[str, str]) -> None:
    """A battle goes on with these wherever it relied on them, until something names another value."""
    memory = snapshot["memory"]
    named = memory["written"] | memory["options"]
    relied_on = {key: text for key, text in defaults.items() if says_nothing(named.get(key, ""))}
    memory["kept"] = relied_on | memory.get("kept", {})


def _keep_orders(snapshot: Json) -> None:
    """Unless the roster said otherwise, a group made one attack throughout, no second, and had no target."""
    kept = snapshot["memory"]["kept_orders"] = {}
    for group in (*snapshot["base"]["groups"], *(each["group"] for each in snapshot.get("retired", ()))):
        given, orders = group.get("orders", {}), {}
        is_limited = any(
            each.get("uses") is not None or each.get("recharge") for each in group.get("attacks", ())
        )
        if is_limited or _is_a_creature(group):  # which may now be read with more attacks
            orders = {"using": given.get("attack", ""), "second": ""}
        if not given.get("target"):
            orders["target"] = ""
        if orders and group.get("spare") is None:
            kept[fold(group["id"])] = orders


def _forget_marks_of_creatures(snapshot: Json) -> None:
    """A mark took in the stats that a creature gave, so it would not match again."""
    creatures = {g.get("part_of") or g["id"] for g in snapshot["base"]["groups"] if _is_a_creature(g)}
    for known in snapshot["memory"]["groups"]:
        if known["id"] in creatures:
            known.pop("mark", None)


def _is_a_creature(group: Json) -> bool:
    """Stat blocks have speeds, and few typed groups do."""
    return group.get("speed") is not None


def _remember_stats(snapshot: Json) -> None:
    """By these a group with no id is known again after its name is corrected."""
    present = {group.get("part_of") or group["id"]: group for group in snapshot["base"]["groups"]}
    for known in snapshot["memory"]["groups"]:
        if group := present.get(known["id"]):
            attacks = (attack["name"] for attack in group.get("attacks", ()))
            known["stats"] = "|".join(map(str, (group["hp"], group["defences"]["ac"], *attacks)))


# By the version that each one reads. A released migration never changes.
MIGRATIONS: dict[int, Callable[[Json], None]] = {1: _to_format_2, 2: _to_format_3}
FORMAT_VERSION = max(MIGRATIONS) + 1


def migrate(snapshot: Json, version: int) -> None:
    for each in range(version, FORMAT_VERSION):
        MIGRATIONS[each](snapshot)
