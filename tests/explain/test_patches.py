import numpy as np

from cdt_core.explain import patches


def test_the_strongest_inked_patches_are_erased_and_no_others():
    picture, saliency = np.full((80, 80), 255, np.uint8), np.zeros((16, 16))
    picture[22:28, 2:78] = 0
    saliency[4:6, 10:12], saliency[4:6, 0:2], saliency[12:, 12:] = 2, 1, 9  # the last is on blank paper
    chosen = patches.strongest(picture, saliency, 2)
    assert chosen == [(50, 20, 10), (0, 20, 10)]
    left = np.flatnonzero(patches.erased(picture, chosen)[25] == 0)
    assert left.tolist() == [*range(10, 50), *range(60, 78)]
    assert {patch.top for patch in patches.at_random(picture, 5, np.random.default_rng(0))} == {20}
