"""Formulas as trees over columns. Whatever is constant or neutral folds away as a formula is built."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial, reduce
from itertools import chain
from typing import Any

Constant = int | float | str


class Expr:
    """`&` joins text, as in a spreadsheet. `==` is left alone, so use `equals` and `differs`."""

    everywhere: Constant | None = None  # the value, if it is known to be the same in every row
    varying: frozenset[Expr] = frozenset()  # the leaves on whose account some rows have another formula

    def __add__(self, other: Term) -> Expr:
        return operation("+", self, other)

    def __radd__(self, other: Term) -> Expr:
        return operation("+", other, self)

    def __sub__(self, other: Term) -> Expr:
        return operation("-", self, other)

    def __rsub__(self, other: Term) -> Expr:
        return operation("-", other, self)

    def __mul__(self, other: Term) -> Expr:
        return operation("*", self, other)

    def __rmul__(self, other: Term) -> Expr:
        return operation("*", other, self)

    def __truediv__(self, other: Term) -> Expr:
        return operation("/", self, other)

    def __and__(self, other: Term) -> Expr:
        return operation("&", self, other)

    def __rand__(self, other: Term) -> Expr:
        return operation("&", other, self)

    def __gt__(self, other: Term) -> Expr:
        return operation(">", self, other)

    def __ge__(self, other: Term) -> Expr:
        return operation(">=", self, other)

    def __lt__(self, other: Term) -> Expr:
        return operation("<", self, other)

    def __le__(self, other: Term) -> Expr:
        return operation("<=", self, other)

    def equals(self, other: Term) -> Expr:
        return operation("=", self, other)

    def differs(self, other: Term) -> Expr:
        return operation("<>", self, other)

    def __bool__(self) -> bool:
        raise TypeError("a formula has no truth value until the sheet works it out; use IF")

    def leaves(self, seen: set[Expr] | None = None) -> Iterator[Expr]:
        """The columns and ranges that it reads. The parts in `seen` are passed over, and the rest join it."""
        seen, waiting = set() if seen is None else seen, [self]
        while waiting:
            if (part := waiting.pop()) not in seen:
                seen.add(part)
                if isinstance(part, Call):
                    waiting += part.arguments
                elif not isinstance(part, Const):
                    yield part

    def given(self, known: Mapping[Expr, Expr]) -> Expr:
        """The same formula with some of its varying leaves replaced, folded again."""
        return known.get(self, self)


Term = Expr | Constant


class Const(Expr):
    def __init__(self, value: Constant) -> None:
        self.value = self.everywhere = value


class Call(Expr):
    """A function, or an operator if `name` is in PRECEDENCE."""

    def __init__(self, name: str, arguments: tuple[Expr, ...]) -> None:
        self.name, self.arguments, varying = name, arguments, Expr.varying
        for each in arguments:
            if more := each.varying:
                varying = varying | more if varying else more
        self.varying = varying

    def given(self, known: Mapping[Expr, Expr]) -> Expr:
        replaced, done = frozenset(known), dict(known)  # a part that stands in many places stays shared

        def folded(part: Expr) -> Expr:
            if replaced.isdisjoint(part.varying):
                return part
            if part not in done:
                assert isinstance(part, Call)
                arguments = map(folded, part.arguments)
                done[part] = (operation if part.name in PRECEDENCE else call)(part.name, *arguments)
            return done[part]

        return folded(self)


_COMPARISONS = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_OPERATORS: dict[str, Callable[[Any, Any], Constant]] = {
    **_COMPARISONS,
    "&": "{}{}".format,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda top, bottom: top / bottom if bottom else 0,  # only ever in a branch that is not taken
}
PRECEDENCE = dict.fromkeys(_COMPARISONS, 1) | {"&": 2, "+": 3, "-": 3, "*": 4, "/": 4}
_NEUTRAL: dict[str, Constant] = {"&": "", "+": 0, "-": 0, "*": 1, "/": 1}
_TESTS = {*_COMPARISONS, "AND", "OR", "NOT", "ISNUMBER", "ISBLANK", "ISERROR"}
_OF_CONSTANTS: dict[str, Callable[..., Constant]] = {
    "ABS": abs,
    "MAX": max,
    "MIN": min,
    "NOT": operator.not_,
    "INT": lambda number: number // 1,
    "ROUND": round,
    "TRIM": lambda text: " ".join(str(text).split()),
}


def term(value: Term) -> Expr:
    return value if isinstance(value, Expr) else _constant(value)


@lru_cache(1024, typed=True)
def _constant(value: Constant) -> Const:
    """Rows that fold to the same constant then share one formula, which is put into text once."""
    return Const(int(value) if isinstance(value, bool) else value)


def as_number(expr: Expr) -> Expr:
    """1 or 0 for a test. Excel ranks even FALSE above every number, so no cell or sum may hold one."""
    is_test = isinstance(expr, Call) and expr.name in _TESTS
    return Call("IF", (expr, term(1), term(0))) if is_test else expr


def operation(symbol: str, left: Term, right: Term) -> Expr:
    left, right = term(left), term(right)
    first, second = left.everywhere, right.everywhere
    if first is None and second is None:
        return Call(symbol, (left, right))
    if first is not None and second is not None:
        return term(_OPERATORS[symbol](first, second))
    if (symbol in "*/" and first == 0) or (symbol == "*" and second == 0):
        return term(0)
    if symbol in _NEUTRAL and second == _NEUTRAL[symbol]:
        return as_number(left)
    if symbol in "&+*" and first == _NEUTRAL[symbol]:
        return as_number(right)
    return Call(symbol, (left, right))


def _choice(test: Expr, then: Expr, otherwise: Expr) -> Expr:
    if test.everywhere is not None:
        return then if test.everywhere else otherwise
    # A test's TRUE must not reach a cell by way of a branch.
    then, otherwise = as_number(then), as_number(otherwise)
    if then is otherwise or (then.everywhere is not None and then.everywhere == otherwise.everywhere):
        return then
    return Call("IF", (test, then, otherwise))


def call(name: str, *terms: Term) -> Expr:
    arguments = tuple(map(term, terms))
    if name == "IF":
        return _choice(*arguments)
    values = [argument.everywhere for argument in arguments]
    if name in ("AND", "OR"):
        decides = name == "OR"
        if any(value is not None and bool(value) is decides for value in values):
            return term(decides)
        tests = (each for each, value in zip(arguments, values, strict=True) if value is None)
        nested = (
            each.arguments if isinstance(each, Call) and each.name == name else (each,) for each in tests
        )
        arguments = tuple(dict.fromkeys(chain.from_iterable(nested)))
        if len(arguments) < 2:
            return arguments[0] if arguments else term(not decides)
    elif name == "CHOOSE" and values[0] is not None:
        return arguments[int(values[0])]
    elif name in ("CHOOSE", "MAX", "MIN") and len(arguments) == 1 + (name == "CHOOSE"):
        return arguments[-1]
    elif name in ("INDEX", "IFERROR") and values[0] is not None:
        return term(values[0])
    elif (name in ("SUM", "SUMIF") and values[-1] == 0) or (name == "SUMIFS" and values[0] == 0):
        return term(0)
    elif name in _OF_CONSTANTS and None not in values:
        return term(_OF_CONSTANTS[name](*values))
    return Call(name, arguments)


def _function(name: str) -> Callable[..., Expr]:
    return partial(call, name)


# AND and OR of one argument fold to that argument, so use them as conditions and never as numbers.
IF, AND, OR, NOT, CHOOSE, IFERROR = map(_function, ("IF", "AND", "OR", "NOT", "CHOOSE", "IFERROR"))
MAX, MIN, MEDIAN, INT, ROUND, ROUNDUP = map(_function, ("MAX", "MIN", "MEDIAN", "INT", "ROUND", "ROUNDUP"))
INDEX, MATCH, SUM, SUMIF, SUMIFS = map(_function, ("INDEX", "MATCH", "SUM", "SUMIF", "SUMIFS"))
COUNT, COUNTA, COUNTIF, COUNTIFS = map(_function, ("COUNT", "COUNTA", "COUNTIF", "COUNTIFS"))
ABS, LEN, MOD, SUMPRODUCT, SUBSTITUTE = map(_function, ("ABS", "LEN", "MOD", "SUMPRODUCT", "SUBSTITUTE"))
ISNUMBER, ISBLANK, ISERROR = map(_function, ("ISNUMBER", "ISBLANK", "ISERROR"))
TRIM, LOWER, LEFT, MID, FIND, VALUE = map(_function, ("TRIM", "LOWER", "LEFT", "MID", "FIND", "VALUE"))


def total(terms: Iterable[Term]) -> Expr:
    return reduce(operator.add, terms, term(0))


def joined(terms: Iterable[Term]) -> Expr:
    return reduce(operator.and_, terms, term(""))


def without_noise(amount: Expr) -> Expr:
    """Without float noise, which would tip INT(90*0.7) or a half on its way to ROUND."""
    return ROUND(amount, 8)
