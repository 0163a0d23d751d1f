"""Importing this draws a small figure, since matplotlib loads much of itself only then."""

import io

import matplotlib.pyplot as plt

from ....draw import figures  # noqa: F401

plt.plot([0, 1], label="a")
plt.legend()
plt.savefig(io.BytesIO(), bbox_inches="tight")
plt.close()
