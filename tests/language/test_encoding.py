"""Every kind of file is decoded in one way."""

import unicodedata

import pytest

from setalg.errors import InputError
from setalg.language.documents import read_document
from setalg.language.encoding import encoding_of

TEXTS = ["X = ℕ", "a,b\n1,2\n", "名前と住所と電話番号,上級の判定結果\n東京都千代田区永田町,上上上上上上\n"]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_text_reads_back_from_each_encoding(text, codec):
    data = text.encode(codec)
    assert data.decode(encoding_of(data, "file")) == text


@pytest.mark.parametrize("data", [b"age,ok\n3\x001,no\n40,yes\n", b"age,ok\n31,no\x00\n40,yes\n"])
def test_a_stray_nul_is_named_with_its_line(data):
    with pytest.raises(InputError, match="line 2 holds a NUL byte"):
        encoding_of(data, "file")


def test_decomposed_signs_read_as_composed_ones():
    text = "claim 1 ∉ {2} and 1 ≠ 2"
    (claim,) = read_document(unicodedata.normalize("NFD", text)).claims
    assert f"claim {claim.text}" == text
