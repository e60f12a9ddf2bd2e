"""One domain, set or class from one text."""

from __future__ import annotations

from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.language.documents import Definition, Document
from setalg.language.parsing.parser import parse
from setalg.language.scope import Scope


def read_domain(text: str, source: str = "domain") -> Domain:
    """The domain that `text` describes.

    >>> (0, 1) in read_domain("N x {0,1}")
    True
    """
    node = parse(text, source)
    return Scope(Document((Definition("X", text, node, node.place),))).domain


def read_set(text: str, domain: Domain | None, source: str = "set") -> Subset:
    """A subset of the domain. Without one, the least natural domain is inferred.

    >>> (7,) in read_set("{2k+1 : k in N}", read_domain("N"))
    True
    """
    return Scope(domain=domain).subset(text, source)


def read_class(text: str, domain: Domain | None, source: str = "class") -> Hypotheses:
    """A class of subsets of the domain.

    >>> read_class("{ {1..n} : n >= 1 }", read_domain("N")).merged.parameters[0].name
    'n'
    """
    return Scope(domain=domain).hypotheses(text, source)
