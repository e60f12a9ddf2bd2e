"""A certificate may name only the rules and statements of the index."""

import pytest

from setalg.errors import Rejected
from setalg.kernel.registry import rule_named


@pytest.mark.parametrize("name", ["os", None, ["tree"]])
def test_an_unknown_kind_is_rejected(name):
    with pytest.raises(Rejected, match="unknown kind"):
        rule_named(name)
