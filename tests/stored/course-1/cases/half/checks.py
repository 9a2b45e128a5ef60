from halves import half


def test_odd():
    assert half(7) == 3
