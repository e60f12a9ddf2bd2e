"""The values of functions and the answers to questions, from their definitions."""

from dataclasses import replace

from setalg.errors import Undecided
from setalg.kernel.logic.formulas import differ
from setalg.kernel.reading.nodes import Reading
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.numbers import bare
from tests.support import small_models
from tests.support.interpreter import OutOfReach, Undefined, interpret
from tests.support.oracle import families
from tests.support.oracle.counting import family_size
from tests.support.oracle.learning import Weights, dimension_below
from tests.support.oracle.sets import INFINITE, mask_of, size


def _mass(subset, distribution):
    weights = Weights(distribution)
    if weights.left:
        raise Undecided("the support is infinite")
    return weights.of(mask_of(subset, weights.points))


def _least_error(concept, family, depth, distribution):
    weights = Weights(distribution)
    if weights.left:
        raise Undecided("the support is infinite")
    return weights.least_loss(concept, Algebra(family, depth))


def _depth(concept, family, *approximate):
    if approximate:
        raise Undecided("only exact depths are judged")
    if not families.member(concept, Algebra(family)):
        return INFINITE
    return next(depth for depth in range(64) if families.member(concept, Algebra(family, depth)))


def _dimension(hypotheses):
    if not isinstance(hypotheses, Hypotheses):
        raise Undecided("only a class is judged")
    return dimension_below(hypotheses, INFINITE)


_NUMBERS = {
    "size": lambda collection: (
        size(collection) if isinstance(collection, Subset) else family_size(collection)
    ),
    "VC": _dimension,
    "depth": _depth,
    "probability": _mass,
    "loss": lambda guess, concept, masses: _mass(
        Subset(guess.domain, differ(guess.formula, concept.formula)), masses
    ),
    "least_error": _least_error,
}


def function_value(function, arguments, relation, value):
    if function == "atoms":
        return families.are_atoms(arguments[0], value, arguments[1] if arguments[1:] else None)
    if function == "shapes":
        return families.subfamily(arguments[0], value) and families.subfamily(value, arguments[0])
    if function not in _NUMBERS:
        raise Undecided("the oracle does not know this function")
    found, value = _NUMBERS[function](*arguments), bare(value)
    return {"=": found == value, "<=": found <= value, ">=": found >= value}[relation]


def answer(reading, value):
    try:
        if reading.carriers or reading.declared or reading.assumptions:
            return small_models.holds(reading) == interpret(Reading(value))
        return small_models.value(reading) == interpret(
            replace(reading, expression=value, declared=(), assumptions=())
        )
    except OutOfReach:
        raise Undecided("the interpreter cannot evaluate this question") from None
    except Undefined:
        return False
