"""Between the model's classes and the format's structs, field by field.

A field that only one of the two has is a TypeError, so no change to the model can lose a value in silence.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, dataclass_transform, get_args, get_origin, get_type_hints

Model = TypeVar("Model")
Convert = Callable[[Any], Any]


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Struct:
    """A value equal to its default is left out of the file, so a default is part of the format."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


def to_struct(value: Any, struct: type[Struct]) -> Struct:
    converted: Struct = _converter(cast(Any, type(value)), cast(Any, struct))(value)
    return converted


def from_struct(stored: Struct, model: type[Model]) -> Model:
    converted: Model = _converter(cast(Any, type(stored)), cast(Any, model))(stored)
    return converted


def _has_fields(kind: Any) -> bool:
    return is_dataclass(kind) or hasattr(kind, "_fields")


@cache
def _converter(source: Any, target: Any) -> Convert:
    """A function from values of one annotation to values of its counterpart."""
    if source == target:
        return lambda value: value
    if _has_fields(target):
        given, wanted = get_type_hints(source), get_type_hints(target)
        if given.keys() != wanted.keys():
            raise TypeError(f"{target.__name__} is not stored whole: {sorted(given.keys() ^ wanted.keys())}")
        fields = [(name, _converter(given[name], wanted[name])) for name in wanted]
        return lambda value: target(**{name: convert(getattr(value, name)) for name, convert in fields})
    origin, sources, targets = get_origin(target), get_args(source), get_args(target)
    if origin is UnionType:
        present = ([each for each in kinds if each is not NoneType] for kinds in (sources, targets))
        cases = {get_origin(one) or one: _converter(one, other) for one, other in zip(*present, strict=True)}
        return lambda value: None if value is None else _case_for(cases, value)(value)
    if origin in (dict, Mapping):
        each = _converter(sources[1], targets[1])
        return lambda value: {key: each(item) for key, item in value.items()}
    if origin is tuple and targets[-1] is not Ellipsis:
        parts = list(map(_converter, sources, targets))
        return lambda value: tuple(convert(item) for convert, item in zip(parts, value, strict=True))
    if origin in (tuple, frozenset):
        each = _converter(sources[0], targets[0])
        return lambda value: origin(map(each, value))
    if {source, target} == {Fraction, str} or issubclass(source, Enum) or issubclass(target, Enum):
        convert: Convert = cache(target)
        return convert
    raise TypeError(f"{source} cannot be stored as {target}")


def _case_for(cases: Mapping[type, Convert], value: object) -> Convert:
    return cases.get(type(value)) or next(iter(cases.values()))
