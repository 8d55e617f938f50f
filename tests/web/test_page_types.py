from tests.support import page_types


def test_the_pages_types_are_those_of_the_structs():
    assert page_types.FILE.read_text() == page_types.generate()
