"""Terms in words, as in "the union of A and B", "it" or "both". One whose meaning is in doubt is not read."""

from __future__ import annotations

import re

from setalg.language.proofs.cursor import tentative
from setalg.language.proofs.operands import is_made_by, operands, sides_of_claim, subterms, unbracketed
from setalg.language.proofs.templates import MEMBERSHIP, bracketed, filled, is_set, letters_of
from setalg.language.proofs.terms import NAME, Terms

_COMPOSITE = r"\b([a-z]) ?(?:∘| o |\\circ) ?([a-z])\b"


def _bare(term: str) -> str:
    """The form in which two terms are compared."""
    return unbracketed(term).replace(" ", "").replace("\\cap", "∩").replace("\\cup", "∪")


class Descriptions(Terms):
    """Each reading gives the term that comes next, as text in the language, or else ""."""

    def term(self) -> str:
        return self._description() or self.expression()

    @tentative
    def _description(self) -> str:
        if self.token.kind != "word":
            return ""
        if found := self._apposition() or self.take("named set"):
            return found
        if self.take("last expression"):
            return "".join(self.referents.objects[-1:])
        if self.take("composition"):
            return self.expression() or self._composition()
        if number := self.take("coordinate"):
            return self.expression() or self._coordinate(int(number))
        if self.take("pronoun"):
            return self._antecedent()
        owner = self.accept("the", "their", "its", "this", "that")
        if operation := self.take("operation on sets"):
            return self._operation(operation) if self.accept("of") else self._referred_to(operation, owner)
        if owner and self.accept("set"):
            return "LHS" if owner == "the" or not self.referents.objects else self.referents.last_set
        return self.expression() if owner in ("the", "this") and self.token.kind != "word" else ""

    @tentative
    def _apposition(self) -> str:
        """As in "the set A" or "its image f(x)"."""
        is_described = self.accept("the", "its", "their", "this", "that", "our") and (
            self.take("noun", "operation on sets", "property", "arbitrary", "kind of term")
        )
        return self.expression() if is_described and self.token.kind != "word" else ""

    def _operation(self, operation: str) -> str:
        """The operands after "the union of" or "the image of"."""
        self.accept("all")
        if not (first := self.term()):
            return "" if "$" in operation else self._of_earlier_sets(operation)
        if operation == "$2($1)" and re.fullmatch(r"[fgh](?: ?(?:∘|o|\\circ) ?[fgh])*", first):
            return f"range({first})"
        if "$2" in operation:
            return (function := self.function()) and filled(filled(operation, first), function, "$2")
        if "$" in operation:
            return filled(operation, first)
        if second := self._second_operand():
            return f"{bracketed(first)} {operation} {bracketed(second)}"
        if index := re.fullmatch(r"[A-Z](?:_\{?|\()([a-z])[)}]?", first):
            return {"∪": f"⋃_{index[1]} {first}", "∩": f"⋂_{index[1]} {first}"}.get(operation, "")
        return {"∪": f"union({first})", "∩": f"intersection({first})"}.get(operation, "")

    def _of_earlier_sets(self, operator: str) -> str:
        """The rest of "the union of these two sets" or "the intersection of the complements"."""
        if pair := self.pair_of_a_kind() or (self._owners() if self.take("them") else ()):
            return f" {operator} ".join(map(bracketed, pair))
        sides = [side for side in sides_of_claim(self.span) if is_made_by(operator, side)]
        is_large = len(sides) == 1 and not operands(sides[0], operator)
        return sides[0] if is_large and self.accept("the") and self.take("sets of a kind") else ""

    def function(self) -> str:
        """The g of "under g". Without such words it is the only function of this sentence or of the file."""
        if named := self.attempt(lambda: self.accept("under", "by") and self.expression()):
            return bracketed(named)
        declared = self.functions_of_file() or ["f"]
        if re.search(_COMPOSITE, self.span.text) and (composite := self._composition()):
            return bracketed(composite)
        spoken = [name for name in declared if re.search(rf"\b{name}\b", self.span.text)]
        return declared[0] if not declared[1:] else "" if spoken[1:] else "".join(spoken)

    def functions_of_file(self) -> list[str]:
        lists = re.findall(r"^let (\w(?:, *\w)*) *:", self.span.source.text[: self.span.start], re.MULTILINE)
        return [*dict.fromkeys(re.findall(r"\w", " ".join(lists)))]

    @tentative
    def _second_operand(self) -> str:
        term = self.accept("and", "with") and self.term()
        return term if self.token.kind != "sign" else ""

    def _antecedent(self) -> str:
        """The last subject. In "x ∈ A. Since A ⊆ B, it is in B" that cannot be meant, as no set is in B."""
        subject, said_of = self.referents.subject, self.referents.said_of

        def holder() -> str:
            self.skip("auxiliary", "not", "can not")
            self.accept("a", "an")
            is_member = self.take("relation") == "in" or (self.take("noun") == "in" and self.take("of"))
            return self.expression() if is_member else ""

        among = self.foresee(holder) if is_set(subject) else ""
        is_peer = self.referents.relation not in MEMBERSHIP and (subject, among) in said_of
        elements = [owner for owner, _ in said_of if owner and not is_set(owner)]
        return elements[-1] if is_peer and elements else subject

    def _referred_to(self, operation: str, owner: str) -> str:
        """What a description without operands stands for, as "its image" or "their union" does."""
        referents = self.referents
        if owner == "its" and operation == "$2($1)":
            # In "y is its image" the owner is the subject before y.
            owners = referents.subjects[-2:-1] if self.peek(-3).word == "is" else (referents.subject,)
            function = self.function()
            return f"{function}({owners[0]})" if owners and function else ""
        if owner == "its" and operation == "complement($1)" and referents.objects:
            return filled(operation, referents.last_set)
        if not owner or "$" in operation:
            return ""
        if owner == "their":
            return f" {operation} ".join(map(bracketed, self._owners()))
        return self._whole_set(operation) if self.sees("verb", "has") else self._set_in_view(operation)

    def _whole_set(self, operator: str) -> str:
        """In "the intersection is empty" the whole is meant, and not a part that has come up since."""
        spoken = (*self.referents.subjects, *self.referents.objects)
        sides = [side for side in sides_of_claim(self.span) if is_made_by(operator, side)]
        found = (one for one in spoken if is_made_by(operator, one))
        return max(found, key=len, default=sides[0] if len(sides) == 1 else "LHS")

    def _set_in_view(self, operator: str) -> str:
        """The set of "x is in the union": the last such that x was in, or else the only one in sight."""
        sides, own = sides_of_claim(self.span), self._sets_of_subject()
        made = [side for side in sides if is_made_by(operator, side)]
        last = next((one for one in own if is_made_by(operator, one)), "")
        if last and (last == own[0] or not made or _bare(last) in map(_bare, made)):
            return last
        # x has just been put into what a side of the claim is made of.
        latest = set(map(_bare, own[: 1 if operator == "∪" else 2]))
        reached = [side for side in made if latest and latest <= set(map(_bare, operands(side, operator)))]
        if last or len(reached) == 1:
            return "".join(reached[:1])
        is_first = self.peek(-3).word in ("in", "of") and not self.referents.objects
        if is_first and (not sides or is_made_by(operator, sides[0])):
            return "LHS"
        parts = [part for one in own or sides[:1] for part in subterms(one)]
        found = {_bare(one): one for one in (*sides, *parts) if is_made_by(operator, one)}
        return found.popitem()[1] if len(found) == 1 else ""

    def _sets_of_subject(self) -> list[str]:
        """Those that the subject has been related to, the latest first. A new subject takes over all."""
        subject, objects = self.referents.subject, self.referents.objects
        own = [term for owner, term in self.referents.said_of if owner == subject] or objects
        return [*dict.fromkeys(term for term in reversed(own) if is_set(term))]

    def last_pair(self, *, both: bool = False) -> tuple[str, ...]:
        """The two sets that "one of them" stands for: the operands of the subject's last set, or its last two.

        Nobody says "in `both`" of the operands of a union, or of a set that the subject is not in.
        """
        sets = self._sets_of_subject()
        parts = operands(sets[0], *("∩" if both else "∩∪△")) if sets else []
        is_split = len(parts) == 2
        if both and not self.referents.outside.isdisjoint(sets[: 1 if is_split else 2]):
            return ()
        return tuple(parts) if is_split else (sets[1], sets[0]) if sets[1:] else ()

    @tentative
    def pair_of_a_kind(self) -> tuple[str, ...]:
        """As in "the two images": the subject's last two sets, or else those of which a side of the claim is made."""
        self.accept("the", "these", "those")
        self.accept("two")
        if not (kind := self.take("sets of a kind")):
            return ()
        of_sides = [tuple(operands(side, "∩", "∪")) for side in sides_of_claim(self.span)]

        def fits(pair: tuple[str, ...]) -> bool:
            return len(pair) == 2 and all(is_made_by(kind, unbracketed(one)) for one in pair)

        found = [*filter(fits, [self.last_pair(both=True)])] or [*filter(fits, of_sides)]
        return found[0] if len(found) == 1 else ()

    def last_subjects(self) -> tuple[str, ...]:
        """The last two subjects, if they are two sets."""
        subjects = self.referents.subjects[-2:]
        return subjects if len(set(subjects)) == 2 and all(map(is_set, subjects)) else ()

    def _owners(self) -> tuple[str, ...]:
        """The two sets that "their" stands for."""
        is_subject = self.token.kind == "sign" or self.sees("has", "auxiliary", "relation")
        subjects = self.last_subjects() if is_subject else ()
        return subjects or self.last_pair(both=True) or self.last_pair()

    def operands_in_claim(self, side: str) -> tuple[str, ...]:
        """The two sets "on the left" or "on the right" of the claim."""
        sides = sides_of_claim(self.span)
        parts = operands(sides[side == "RHS"], "∩", "∪") if sides else []
        return tuple(parts) if len(parts) == 2 else ()

    def _composition(self) -> str:
        """The composite function that the file speaks of, if there is only one."""
        pairs = set(re.findall(_COMPOSITE, self.span.source.text))
        return " ∘ ".join(pairs.pop()) if len(pairs) == 1 else ""

    def _coordinate(self, number: int) -> str:
        """That of the last tuple that has been a subject."""
        tuples = [one for one in self.referents.subjects if re.fullmatch(rf"\({NAME}(?:, ?{NAME})+\)", one)]
        return letters_of(tuples[-1])[number - 1] if tuples else ""
