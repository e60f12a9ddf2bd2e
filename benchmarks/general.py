"""General statements: a law in 20 arbitrary sets, and the case files beside z3 on the quantified sentence.

python -m benchmarks.general

z3 gets each set as an array of Booleans, and a generated family by its second-order definition. It has no sizes.
"""

import json
import statistics
from collections.abc import Mapping
from functools import partial, reduce
from itertools import pairwise
from pathlib import Path
from typing import Any

import z3

from benchmarks.timing import timed
from setalg.api.evaluator import Evaluator
from setalg.errors import InputError, Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Sort
from setalg.kernel.reading.nodes import Apply, Bind, Binder, Carrier, Expression, Numeral, Reading, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import closed
from setalg.kernel.reading.types import NOTHING, TRUTH, FunctionType, NumberType, SetType, TupleType, Type
from setalg.kernel.rules.general import building
from setalg.kernel.rules.general.axioms import GENERATED, closure_properties
from setalg.kernel.rules.general.preparation import with_targets
from setalg.kernel.rules.general.unfolding import meaning
from setalg.language.documents import read_document
from setalg.subjects.general.opening import spelled_out

SECONDS = 10
_OPERATORS: dict[Op, Any] = {
    Op.TRUE: partial(z3.BoolVal, True),
    Op.FALSE: partial(z3.BoolVal, False),
    Op.NOT: z3.Not,
    Op.AND: z3.And,
    Op.OR: z3.Or,
    Op.IMPLIES: z3.Implies,
    Op.IFF: lambda a, b: a == b,
    Op.IF: z3.If,
    Op.EQUAL: lambda a, b: a == b,
    Op.LESS: lambda a, b: a < b,
    Op.AT_MOST: lambda a, b: a <= b,
    Op.ADD: z3.Sum,
    Op.NEGATE: lambda a: -a,
    Op.MULTIPLY: z3.Product,
}


def sort_of(of: Type) -> Any:
    """z3's sort for a type. All arbitrary sets share one sort of points."""
    match of:
        case NumberType(sort):
            return z3.IntSort() if sort is Sort.Z else z3.RealSort()
        case SetType(element):
            return z3.SetSort(sort_of(element))
        case FunctionType(argument, result):
            return z3.ArraySort(sort_of(argument), sort_of(result))
        case TupleType():
            raise NotImplementedError
    return z3.DeclareSort("Point")


def translated(node: Expression, sources: Mapping[Expression, Expression]) -> Any:
    """The expression for z3. `sources` gives the domain of each function in scope."""
    again = partial(translated, sources=sources)
    match node:
        case Variable(name) | Carrier(name):
            return z3.Const(name, sort_of(node.type))
        case Numeral(value):
            return z3.IntVal(value) if isinstance(value, int) else z3.RealVal(str(value))
        case Bind(Binder.FORALL | Binder.EXISTS as binder, ranges) if NOTHING not in (
            v.type for v in node.variables
        ):
            functions = (one for one in ranges if building.applies(one.over, Op.FUNCTIONS))
            inner = {**sources, **{one.variables[0]: one.over.arguments[0] for one in functions}}
            admissible, body = (translated(part, inner) for part in building.instance(node, node.variables))
            bound = [again(variable) for variable in node.variables]
            if binder is Binder.FORALL:
                return z3.ForAll(bound, z3.Implies(admissible, body))
            return z3.Exists(bound, z3.And(admissible, body))
        case Apply(Op.EQUAL, (Apply(Op.SOURCE, (Variable(),)), _)):
            return z3.BoolVal(True)
        case Apply(Op.IN, (x, Apply(Op.SOURCE, (Variable() as f,)))):
            return again(building.member(x, sources[f]))
        case Apply(Op.IN, (x, Apply(op, (generators, whole)))) if op in GENERATED:
            each, rival = building.ranging(
                building.call(Op.POWER_SET, building.call(Op.POWER_SET, whole)), node, name="G"
            )
            qualifies = building.all_of(
                building.subset(generators, rival), *closure_properties(op, rival, whole)
            )
            return again(building.forall([each], building.member(x, rival), qualifies))
        case _ if node.type == TRUTH and (inner := meaning(node, {})) is not None:
            return again(inner)
        case Apply(Op.IN, (x, of)) if isinstance(of, (Variable, Carrier)) or building.applies(of, Op.VALUE):
            return again(of)[again(x)]
        case Apply(Op.VALUE, (Apply(Op.COMPOSE, (g, f)), x)):
            return again(building.call(Op.VALUE, g, building.call(Op.VALUE, f, x)))
        case Apply(Op.VALUE, (f, x)):
            return again(f)[again(x)]
        case Apply(op, arguments) if op in _OPERATORS:
            return _OPERATORS[op](*map(again, arguments))
        case Apply() | Bind(Binder.SET) if isinstance(node.type, SetType):
            each, x = building.ranging(node, name="element")
            return z3.Lambda([again(one) for one in each.variables], again(building.member(x, node)))
    raise NotImplementedError


def by_z3(reading: Reading) -> tuple[bool | None, float] | None:
    """z3's answer and its time, or None if the statement cannot be put to it."""
    reading = with_targets(reading)
    try:
        sentence = translated(spelled_out(closed(reading), reading), {})
    except (NotImplementedError, z3.Z3Exception):
        return None
    solver = z3.Solver()
    solver.set("rlimit", SECONDS * budget.SECOND)
    solver.set("timeout", SECONDS * 1000)
    solver.add(z3.Not(sentence))
    outcome, seconds = timed(solver.check)
    return {"unsat": True, "sat": False}.get(str(outcome)), seconds


def both(text: str) -> tuple[tuple[bool | None, float], tuple[bool | None, float] | None]:
    """The answers and times of setalg and of z3."""
    document = read_document(text)
    evaluator, claim = Evaluator(document), document.claims[-1]

    def by_setalg() -> bool | None:
        with budget.time_limit(SECONDS):
            return evaluator.judge(claim).answer

    try:
        ours = timed(by_setalg)
    except (Undecided, InputError):  # A product of infinite sizes is refused.
        ours = (None, SECONDS)
    return ours, by_z3(evaluator.scope.reading(claim.node))


def laws(count: int) -> dict[str, str]:
    """A true and a false law, in each of which every set matters."""
    names = [f"A{k}" for k in range(count)]
    context = f"let X be a set\nlet {', '.join(names)} subset X\nclaim "
    steps = " ∪ ".join(f"({a} △ {b})" for a, b in pairwise(names))
    spread = f"({' ∪ '.join(names)}) \\ ({' ∩ '.join(names)})"
    odd = reduce("({} △ {})".format, names)
    return {"true": f"{context}{steps} == {spread}", "false": f"{context}{odd} == {spread}"}


def compared(name: str) -> str:
    """How both fare on the statements of a case file."""
    rows = json.loads((Path(__file__).parents[1] / f"tests/cases/{name}.json").read_text(encoding="utf-8"))
    results = [(row["answer"], *both(row["text"])) for row in rows if "text" in row]
    stated = [(answer, ours, theirs) for answer, ours, theirs in results if theirs]
    right = sum(ours[0] == answer for answer, ours, _ in results)
    ours_right, theirs_right = (sum(found[side][0] == found[0] for found in stated) for side in (1, 2))
    wrong = [
        sum(found[side][0] not in (None, found[0]) for found in results if found[side]) for side in (1, 2)
    ]
    ratios = [ours[1] / theirs[1] for _, ours, theirs in stated if None not in (ours[0], theirs[0])]
    return (
        f"setalg is right on {right} of {len(results)}, in at most {max(ours[1] for _, ours, _ in results):.1f} s. "
        f"Of the {len(stated)} that z3 can state, setalg is right on {ours_right} and z3 on {theirs_right}. "
        f"Wrong answers: {wrong[0]} and {wrong[1]}. "
        f"Where both decide, setalg's median time is {statistics.median(ratios):.0f} times z3's."
    )


def main() -> None:
    both(laws(2)["true"])  # the first question pays for the imports
    for truth, text in laws(20).items():
        (answer, seconds), theirs = both(text)
        print(
            f"a {truth} law in 20 sets: {answer} in {seconds:.2f} s, {seconds / theirs[1]:.2g} times z3's time"
        )
    for name in ("arbitrary", "general"):
        print(f"{name}.json: {compared(name)}")


if __name__ == "__main__":
    main()
