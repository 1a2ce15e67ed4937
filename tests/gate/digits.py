"""scikit-learn's digits with the eights cut to 15, and twenty t-SNE layouts of them from random starts.

Run this file to make the layouts again. They are kept in hundredths, as 16-bit integers.
"""

from pathlib import Path

import numpy as np
from sklearn.datasets import load_digits

FROZEN = Path(__file__).with_name("digits_tsne.npz")
RARE = 8


def digits():
    data, labels = load_digits(return_X_y=True)
    kept = (labels != RARE) | (np.cumsum(labels == RARE) <= 15)
    return data[kept], labels[kept]


def layouts():
    with np.load(FROZEN) as frozen:
        return frozen["hundredths"] / 100


if __name__ == "__main__":
    from sklearn.manifold import TSNE

    made = [TSNE(init="random", random_state=seed, n_jobs=1).fit_transform(digits()[0]) for seed in range(20)]
    np.savez_compressed(FROZEN, hundredths=np.rint(np.array(made) * 100).astype(np.int16))
