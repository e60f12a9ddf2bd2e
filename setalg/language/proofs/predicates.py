"""What is said of a thing, as in "lies in both A and B"."""

from __future__ import annotations

from setalg.language.proofs.cursor import tentative
from setalg.language.proofs.idioms import Idioms
from setalg.language.proofs.templates import (
    NOTHING,
    OPPOSITES,
    Things,
    filled,
    is_set,
    joined,
    negated,
    operand,
)

_AFFIRMED = {denied: sign for sign, denied in OPPOSITES.items()}


class Predicates(Idioms):
    """Reads subjects and objects, and gives each predicate as a template."""

    def subject(self) -> Things | None:
        if self.token.kind != "word":
            return self._listed()
        pair = self._both_sides() or self._paired() or self._complements()
        return pair or self.quantified(indefinite=False) or self._listed()

    @tentative
    def _complements(self) -> Things | None:
        owners = self.last_subjects() if self.accept("their") and self.accept("complements") else ()
        return Things(tuple(f"complement({one})" for one in owners)) if owners else None

    @tentative
    def _both_sides(self) -> Things | None:
        """Those of the goal. Just after a subject such as "f and g", "they" are those two."""
        is_pronoun = self.token.word == "they"
        if self.take("both functions"):
            functions = self.functions_of_file()
            return Things(tuple(functions)) if len(functions) == 2 else None
        if not self.take("both sides") or self.token.kind in ("math", "group"):
            return None
        return Things(self.referents.plural if is_pronoun and self.referents.plural else ("LHS", "RHS"))

    @tentative
    def _paired(self) -> Things | None:
        """As in "both A and B", "neither A nor in B" or "exactly one of the sets A, B"."""
        if not (join := self.take("pair")):
            return None
        self.take("them")
        terms = [self.term()]
        while terms[-1] and (separator := self.separator() or self.accept("or", "nor")):
            self.take("of")
            terms.append(self.term())
            if separator != "," or self.token.word not in (",", "and"):
                return Things(tuple(terms), join) if terms[-1] else None
        return None

    @tentative
    def _earlier_pair(self, *, is_denied: bool) -> Things | None:
        """As in "both", or "one of them". With no earlier sets, "both sets" are those that the goal intersects."""
        if not (join := self.take("pair")):
            return None
        pair = self.pair_of_a_kind()
        if not pair:
            self.take("them")
        if side := self.take("on a side"):
            pair = self.operands_in_claim(side)
        elif not pair:
            is_fresh = join == "and" and not self.referents.objects
            pair = ("LHS",) if is_fresh else self.last_pair(both=join == "and" and not is_denied)
        is_over = self.pauses or self.is_aside() or self.sees("and", "concludes", "since", "by")
        return Things(pair, join) if pair and is_over else None

    @tentative
    def _listed(self) -> Things | None:
        """One term, two with "and", or a list of short ones of one kind."""
        is_object = (
            self._is_unknown()
            or self.follows("operation", "preposition")
            or self.peek(-1).word in ("this", "such", "our")
        )
        terms = [self.term()]
        while terms[0] and not is_object and (term := self._further_term(terms[0])):
            terms.append(term)
            if self.has_passed("and", start=self.at - 2):
                break
        return Things(tuple(terms)) if terms[0] else None

    @tentative
    def _further_term(self, first: str) -> str:
        separator = self.separator()
        term = separator and self.term()
        if separator == "and":
            return term
        is_short = " " not in first + term and first not in ("LHS", "RHS", term)
        is_alike = is_set(term) == is_set(first) and term.isdigit() == first.isdigit()
        return term if is_short and is_alike and self.token.word != "==" else ""

    def has_verb(self) -> bool:
        """Whether a predicate comes next."""
        return self.token.kind == "sign" or bool(self.foresee(self.predicate))

    def begins_statement(self) -> bool:
        return bool(self.foresee(lambda: self.subject() and (self.has_verb() or self.sees("verb", "mutual"))))

    @tentative
    def predicates(self) -> str:
        """One or more, as in "is in A but not in B"."""
        if paired := self._neither() or self._not_only() or self._not_both():
            return paired
        first = self.predicate()
        further = list(iter(lambda: self._further_predicate(first), "")) if first and not self.ended else []
        return " ".join([operand(first), *further]) if further else first

    @tentative
    def _neither(self) -> str:
        self.skip("auxiliary")
        first = self.accept("neither") and self.predicate()
        second = first and self.accept("nor") and (self.predicate() or self.further_object())
        return second and joined("and", [negated(first), negated(second)])

    @tentative
    def _not_only(self) -> str:
        """As in "is not only in A but also in B"."""
        self.skip("auxiliary")
        first = self.take_here("not only") and self.predicate()
        second = first and self.take("and", after_comma=True) and self.predicate()
        return second and joined("and", [first, second])

    @tentative
    def _not_both(self) -> str:
        """As in "is not both even and odd" or "cannot be in A and not in A", where one denial covers the two."""
        is_modal = self.sees("can not")
        _, is_denied = self._auxiliaries()
        if not is_denied or not (self.accept("both") or is_modal):
            return ""
        self.accept("be")
        first = self.predicate()
        if (
            not first
            or not self.accept("and")
            or self.sees("auxiliary", "can not")
            or self.begins_statement()
        ):
            return ""
        second = self.predicate() or self.further_object()
        return second and negated(joined("and", [first, second]))

    @tentative
    def _further_predicate(self, first: str) -> str:
        """A connective and what it adds to the predicate `first`."""
        if self.attempt(lambda: self.take("or not", after_comma=True) and self.pauses):
            return f"or {operand(negated(first))}"
        comma = self.accept(",")
        is_denied = first.startswith(("not ", *(f"$1 {sign} " for sign in _AFFIRMED)))
        connective = self.take("and", "or") or (is_denied and self.accept("nor"))
        if not connective or self.begins_statement():
            return ""
        if connective == "nor":
            more = self.predicate() or self.further_object()
            return more and f"and {negated(more)}"
        is_added = self.token.word == "also" and self.peek().word in ("to", "of")
        self.at += is_added
        if comma and not is_added and not self.sees("not", "relation"):
            return ""
        if is_denied and connective == "or" and self.token.word in ("in", "of", "to", "from"):
            # "Not in A or in B" has two readings.
            return ""
        if more := self.predicate():
            return f"{connective} {operand(more)}"
        if is_denied:
            # "Not in A or B" is in neither. "Not in A and B" has two readings.
            more = self.further_object() if connective == "or" else ""
            return more and f"and {negated(more)}"
        is_denied = bool(self.take("not"))
        more = self.further_object()
        return more and f"{connective} {negated(more) if is_denied else more}"

    @tentative
    def further_object(self) -> str:
        """The last relation without its "not", with another object: the "B" of "in A and B"."""
        relation, objects = self.referents.relation, self.referents.objects
        is_repeated = self.accept("of", "to", "by", "from")
        term = self.term() if relation and not self.sees("concludes", "pronoun") else ""
        if not term or not (is_repeated or is_set(term) == is_set(objects[-1])):
            return ""
        if self.has_verb() or self.sees("verb", "is false", "holds") or "|" in term:
            return ""
        self.referents = self.referents.with_objects(relation, term)
        return filled(_template(_AFFIRMED.get(relation, relation)), term, "$2")

    @tentative
    def predicate(self) -> str:
        """A verb with what follows it. In notes the verb may be left out, as in "f injective"."""
        has_verb, is_denied = self._auxiliaries()
        if said := self._relation(is_denied=is_denied):
            return said
        said = self._remainder() or self._described() or self._verb_with_objects()
        if has_verb or self.token.word in ("come", "comes"):
            said = said or self._named_property() or self._image() or self._multiple() or self._identity()
        if is_denied:
            return negated(said) if said not in ("", NOTHING) else ""
        return said

    def _auxiliaries(self) -> tuple[bool, bool]:
        """Pass words such as "must not be". Say whether they hold a form of "be", and whether a "not"."""
        start, has_verb, is_denied = self.at, False, False
        while (self.token.kind == "word" or (self.at > start and self._inner_reason())) and not (
            self.phrase().length > 1 and self.sees("relation", "property")
        ):
            has_verb |= self.sees("verb")
            if self.at > start and self._inner_reason():
                continue
            if not is_denied and self.take("not", "can not"):
                is_denied = True
            elif not self.take("auxiliary") and not (
                has_verb and not is_denied and self.accept("either", "both")
            ):
                break
        self.skip("adverb")
        return has_verb, is_denied

    @tentative
    def _inner_reason(self) -> bool:
        """Pass the words in "is, by definition, in A"."""
        comma = self.accept(",")
        return bool(self.take("inner reason") and (not comma or self.accept(",")))

    @tentative
    def _relation(self, *, is_denied: bool) -> str:
        if self.token.kind == "sign":
            self.at += 1
            return self.related(self.written(self.peek(-1)), is_denied=is_denied)
        if (self.sees("noun") and self.peek().word == "of") or self.foresee(self._verb_with_objects):
            return ""
        if self.take("its element"):
            return filled("$1 in $2", self._last_set(), "$2")
        relation = self.take("relation")
        return relation and self.related(relation, is_denied=is_denied)

    def related(self, relation: str, *, is_denied: bool = False) -> str:
        """A relation with the object that comes next."""
        is_reflexive = self.accept("itself")
        self.skip("adverb")
        things = Things((self.referents.subject,)) if is_reflexive else self._object(is_denied=is_denied)
        if not things or not things.terms[0]:
            return ""
        if relation == "contains" and not is_set(things.terms[0]):
            relation = "$2 in $1"
        self.referents = self.referents.with_objects(relation, *things.terms)
        if relation.startswith("f(") and not (relation := self._with_function(relation)):
            return ""
        template = _template(relation).replace(
            "$3", self.new_letter(*things.terms) if "$3" in relation else ""
        )
        return things.fail(template) if is_denied else things.satisfy(template, "$2")

    def _object(self, *, is_denied: bool) -> Things | None:
        is_worded = self.token.kind == "word" or self.is_little_word()
        if is_worded and (
            things := self._paired()
            or self.quantified(indefinite=True)
            or self._earlier_pair(is_denied=is_denied)
        ):
            return things
        if self.accept("it"):
            return Things((self._last_set(),))
        if self.peek().word == "," and (things := self._three_or_more()):
            return things
        return Things((term,)) if (term := self.term()) else None

    @tentative
    def _three_or_more(self) -> Things | None:
        """As in "A, B and C"."""
        terms = [self.term()]
        while self.accept(",") and self.token.word not in ("and", "or"):
            terms.append(self.term())
        join = self.accept("and", "or") if terms[1:] else ""
        terms.append(join and self.term())
        is_whole = all(map(is_set, terms)) and not self.has_verb() and not self.sees("verb")
        return Things(tuple(terms), join) if is_whole else None

    def _last_set(self) -> str:
        """What the "it" of "an element of it" stands for."""
        subject, objects = self.referents.subject, self.referents.objects
        return subject if is_set(subject) else objects[-1] if objects else "LHS"

    @tentative
    def _described(self) -> str:
        """As in "even", "a nonempty subset of A" or "an arbitrary integer"."""
        article = (
            self.take("such a")
            or self.accept("an", "some", "two")
            or (self.is_little_word() and self.accept("a"))
        )
        if article == "a" and self.sees("relation") and not self.sees("noun"):
            return self._relation(is_denied=False)
        start, said = self.at, self.adjectives()
        is_arbitrary = self.at > start and not said
        is_sets = (article or self.follows("verb")) and self.token.word in ("set", "sets")
        noun = self.take("noun")
        if (noun or (said and article)) and (ranged := self._range(noun or "in")):
            said.append(ranged)
        elif noun == "in" and self.token.kind == "group" and "," in self.token.word:
            said.append(f"$1 = {self.expression()}")
        elif noun and (noun != "in" or not (said or is_arbitrary or is_sets)):
            return ""
        if said and (clause := self.relative_clause()):
            said.append(clause)
        return joined("and", said) or (NOTHING if self.at > start else "")

    @tentative
    def _range(self, relation: str) -> str:
        """The "of A" after a noun, which gives the relation."""
        return self.take("of") and self.related(relation) if self.token.kind == "word" else ""

    def adjectives(self) -> list[str]:
        """The properties that come next. A word such as "arbitrary" is none."""
        found = iter(lambda: self.take("property", "arbitrary"), "")
        return [said for said in found if said != "arbitrary"]

    @tentative
    def relative_clause(self) -> str:
        """As in "that is not in B" or "containing x", with no comma before it."""
        is_one = (
            self.accept("that", "which", "whose")
            or self.token.word.endswith("ing")
            or self.token.word == "not"
        )
        return (self._mapped() or self.predicates()) if is_one else ""

    @tentative
    def _identity(self) -> str:
        """The rest of "S is ∅" or "is the left side"."""
        term = "" if self.sees("pronoun") or self._is_unknown() else self.term()
        if not term or self.has_verb() or self.token.word in ("times", "plus", "minus", "over", "squared"):
            return ""
        self.referents = self.referents.with_objects("=", term)
        return f"$1 = {term}"

    def _is_unknown(self) -> bool:
        """Whether a word comes next that is neither in the lexicon nor a name, nor short enough to be a product."""
        is_word = self.token.kind == "word" and len(self.token.word) > 2
        return is_word and not self.phrase().length and not self.sees_name()


def _template(relation: str) -> str:
    return relation if "$" in relation else f"$1 {relation} $2"
