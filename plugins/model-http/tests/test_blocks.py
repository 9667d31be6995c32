from hypothesis import given
from hypothesis import strategies as st

from forge_model_http._blocks import BLOCK_BYTES, Blocks

SIZES = st.lists(st.sampled_from([1, 7, BLOCK_BYTES // 3, BLOCK_BYTES - 1, BLOCK_BYTES, BLOCK_BYTES + 1]))


@given(SIZES, st.sampled_from([b"", b","]))
def test_the_parts_are_the_pieces_joined(sizes, separator):
    pieces, blocks = [bytes([number % 256]) * size for number, size in enumerate(sizes)], Blocks(separator)
    blocks.add(*pieces)
    assert b"".join(blocks.parts()) == separator.join(pieces)


def test_a_step_copies_neither_full_blocks_nor_large_pieces():
    blocks, picture = Blocks(b","), b"x" * BLOCK_BYTES
    blocks.add(*[b"y" * 1000] * 200, picture, b"z")
    before = blocks.parts()
    blocks.add(b"z")
    assert list(map(id, blocks.parts()[:-1])) == list(map(id, before[:-1]))
    assert len(before) == 6
    assert before[-2] is picture
