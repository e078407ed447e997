from dustup.core.names import searchable


def test_plain_text_is_searched_as_text_with_an_accent_is():
    plain = " ".join(f"A{chr(code)}b" for code in range(128))
    assert searchable(plain + " É") == searchable(plain) + " e"
