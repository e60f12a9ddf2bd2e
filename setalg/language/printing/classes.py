"""Classes of sets: listed members, members with parameters, and all subsets of some sizes."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby

from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Compare,
    all_of,
    atoms,
    conjuncts,
    free_variables,
)
from setalg.kernel.logic.terms import Sort
from setalg.kernel.values.finite import solutions
from setalg.kernel.values.hypotheses import SIZE, Hypotheses, Piece, Subsets
from setalg.language.customs import INDICES
from setalg.language.printing.conditions import ConditionWriter
from setalg.language.printing.sets import SetWriter, writer_for


def class_text(hypotheses: Hypotheses, latex: bool, whole: str | None) -> str:
    """The union of the pieces. `whole` is the domain's name, if it is not to be written out."""
    domain, parts = hypotheses.domain, []
    writer = writer_for(domain, (), latex)
    sets = SetWriter(domain, writer, whole)
    pieces = [piece for piece in hypotheses.pieces if isinstance(piece, Subsets) or piece.guard != FALSE]
    for single, group in groupby(
        pieces, lambda p: isinstance(p, Piece) and not p.parameters and p.guard == TRUE
    ):
        if single:
            members = dict.fromkeys(sets.subset(piece.body) for piece in group if isinstance(piece, Piece))
            listed = ", ".join(members)
            parts.append(writer.fill("{§}" if listed.isalpha() or listed == "∅" else "{ § }", listed))
        else:
            parts += [_piece(p, sets) if isinstance(p, Piece) else _subsets(p, sets) for p in group]
    return writer.join(" ∪ ", parts) or writer.fill("∅")


def _piece(piece: Piece, sets: SetWriter) -> str:
    domain, parameters = sets.domain, piece.parameters
    writer = _with_named_parameters(writer_for(domain, parameters, sets.writer.latex), piece)
    writer = writer.knowing_words(piece.guard, piece.body)
    clauses, rest = writer.declared(parameters, conjuncts(piece.guard))
    if len(parameters) == 1 and not (writer.labels or writer.of_words) and isinstance(piece.guard, Compare):
        # A domain such as {x ∈ ℝ : ⌊x⌋ = x} is printed as ℤ, so only a whole line shows that it is dense.
        shown = parameters[0].sort is Sort.Z or domain.formula == TRUE
        usual = shown and all(axis.sort is parameters[0].sort for axis in domain.axes)
        simple = piece.guard.relation in ("<", "<=") and set(piece.guard.term.factors()) == set(parameters)
        natural = parameters[0].sort is Sort.Z and not rest and not piece.guard.term.constant
        # A dense parameter that is called n or k must say so.
        usual &= parameters[0].sort is Sort.Z or writer.names[parameters[0]] not in INDICES
        if usual and simple and not natural and parameters[0] in free_variables(piece.body):
            clauses, rest = [], [piece.guard]
    clauses += [writer.condition(all_of(rest))] if rest else []
    return writer.fill("{ § : § }", replace(sets, writer=writer).subset(piece.body), ", ".join(clauses))


def _with_named_parameters(writer: ConditionWriter, piece: Piece) -> ConditionWriter:
    """Let a parameter range over names if it is equated with a named coordinate and its guard keeps it there."""
    labels = dict(writer.labels)
    equated = {atom.term for atom in atoms(piece.body) if isinstance(atom, Compare)} if labels else set()
    for variable, names in writer.labels.items():
        for parameter in piece.parameters:
            if parameter.sort is Sort.Z and variable.term - parameter.term in equated:
                own = [part for part in conjuncts(piece.guard) if free_variables(part) == {parameter}]
                values = solutions(all_of(own), [parameter], len(names))
                if values is not None and all(0 <= value < len(names) for (value,) in values):
                    labels.setdefault(parameter, names)
    return replace(writer, labels=labels)


def _subsets(piece: Subsets, sets: SetWriter) -> str:
    writer = sets.writer
    name = next(name for name in ("A", "B", "S", "A1", "A_1") if name not in writer.taken or name == "A_1")
    within = sets.subset(piece.within)
    if piece.infinite and piece.sizes == TRUE:
        return writer.fill("{ § : § ⊆ § }", name, name, within)
    sizes = replace(writer, names={SIZE: writer.call("size", name)})
    bounded = any(
        isinstance(part, Compare) and part.relation != "!=" and part.term - part.term.constant == SIZE.term
        for part in conjuncts(piece.sizes)
    )
    finite = [] if bounded else [name + writer.words(" is finite")]
    options = [writer.words(" and ").join(finite + sizes.conjunction(conjuncts(piece.sizes)))]
    if piece.infinite:
        options = [
            name + writer.words(" is infinite"),
            *(f"({text})" for text in options if piece.sizes != FALSE),
        ]
    return writer.fill("{ § ⊆ § : § }", name, within, writer.words(" or ").join(options))
