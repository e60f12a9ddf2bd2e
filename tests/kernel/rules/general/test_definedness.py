"""No certificate ends in an answer that owes something to the value of an undefined term."""

import pytest

from setalg.api.saving import to_json
from setalg.errors import Rejected
from setalg.kernel.certificate import check_json
from setalg.kernel.facts import Fact, prove
from setalg.kernel.reading.nodes import Numeral
from setalg.kernel.rules.general.definedness import Defined, obligations
from setalg.kernel.rules.general.instances import Instances
from setalg.kernel.rules.proofs import Cut
from setalg.kernel.rules.questions.answer import Answer, Connectives, about, holds
from setalg.kernel.rules.questions.provisional import is_provisional
from setalg.subjects.general.direct import directly
from setalg.subjects.general.search import derive
from tests.support.general import FUNCTIONS, SEQUENCES, SETS, read

NUMBERS = "let A subset R\nlet x in R\nlet k in Z\nlet n in N\n"


def assumed(statement):
    return Fact(statement, None, ())


def test_a_certificate_cannot_end_in_a_provisional_answer():
    reading = read("(forall x in R : sqrt(x) in R) and 1 = 1")
    first, second = (about(reading, part) for part in reading.expression.arguments)
    lenient = derive(first)
    joined = prove(holds(reading), Connectives(), lenient, directly(second))
    for fact in (lenient, joined, prove(holds(first), Cut(), lenient)):
        with pytest.raises(Rejected, match="no step shows that each term"):
            check_json(to_json([fact]))


def test_an_answer_is_final_once_its_obligations_are_met():
    reading = read("1/(n + 1) in Q", "let n in N")
    lenient, (obligation,) = prove(holds(reading), Instances(())), obligations(reading)
    final = prove(holds(reading), Defined(), lenient, derive(obligation.question))
    assert (is_provisional(lenient), is_provisional(final)) == (True, False)
    assert check_json(to_json([final]))


def test_a_forged_step_is_rejected():
    reading = read("1/n in Q", "let n in N")
    claim, ((question, *_),) = holds(reading), obligations(reading)
    for reason, premises in [
        ("a premise of the kind answer is missing", [holds(question)]),
        ("no premise shows", [claim]),
        ("no premise shows", [claim, holds(question, False)]),
        ("no premise shows", [claim, holds(read("n != 0", "let n in N\nassume n > 0"))]),
    ]:
        with pytest.raises(Rejected, match=reason):
            prove(claim, Defined(), *map(assumed, premises))


def test_a_limit_needs_an_index_that_goes_on_for_ever():
    claim = "limsup({A_n : n in N, n < k}) ⊆ X"
    assert not derive(obligations(read(claim, SEQUENCES + "let k in N"))[0].question, work=300_000)


def test_a_closed_term_needs_its_value():
    claim = holds(read("min({2..5}) < x or x < 3", "let x in R"))
    ((question, *_),) = obligations(claim.reading)
    assert prove(claim, Defined(), assumed(claim), assumed(Answer(question, Numeral(2))))
    with pytest.raises(Rejected, match="no premise shows"):
        prove(claim, Defined(), assumed(claim))


@pytest.mark.parametrize(
    ("term", "guard"),
    [
        ("1/x", "x > 0"),
        ("n % k", "k < 0"),
        ("x^k", "k >= 0"),
        ("x^(1/3)", "x >= 0"),
        ("sqrt(x)", "x >= 0"),
        ("log(n)", "n >= 1"),
        ("tan(x)", "cos(x) = 1"),
        ("k!", "k >= 0"),
        ("binomial(k, 2)", "k >= 0"),
        ("popcount(k)", "k >= 0"),
        ("gcd(x, 2)", "x = n"),
        ("min(A)", "x in A and (forall y in A : x <= y)"),
        ("sup(A)", "x in A"),
        ("sum(y : y in A)", "A is finite"),
        ("|A| - |A|", "A is finite"),
        ("n * |A|", "n > 0"),
        ("2^|A|", "A is finite"),
    ],
)
def test_a_partial_term_is_defined_only_under_its_guard(term, guard):
    def is_defined(claim):
        return all(derive(one.question, work=300_000) for one in obligations(read(claim, NUMBERS)))

    assert not is_defined(f"{term} > 0")
    assert is_defined(f"({guard}) implies {term} > 0")


@pytest.mark.parametrize(
    ("claim", "context"),
    [
        ("|A ∪ B| + |A ∩ B| = |A| + 2*|B|", SETS),
        ("f is injective implies (forall x in A : f(x) in f(A))", FUNCTIONS),
        ("forall n in N : A_n ⊆ A_(2*n + 1)", SEQUENCES),
        ("x^2/2 + sqrt(2) + tan(n) > n!", NUMBERS),
    ],
)
def test_what_is_plainly_defined_has_no_obligation(claim, context):
    assert obligations(read(claim, context)) == []
