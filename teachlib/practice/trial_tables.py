"""The inputs on which a student's function is tried."""

import numpy as np

TABLES = [
    np.array(rows)
    for rows in (
        [[0.0, 0], [3, 4], [11, 10]],
        [[9.0, 1], [4, 2], [4, 2]],  # duplicates
        [[0.0, 1], [3, 2], [6, 1], [10, 3]],  # a tie
        [[0.0, 0], [3, 3], [7, 3], [-4, -3]],  # by Chebyshev distance, another pair is nearest
        [[0.0, 0], [3, 3], [8, 3], [-9, 1]],  # and here by Manhattan distance
        [[1.0, 0, 9], [2, 1, 0], [4, 3, 8], [9, 2, 1]],  # the third column decides
        [[7, 8], [1, 1], [2, 4], [8, 5], [0, 2]],  # integers
        [[0.0, 9e5], [7e5, 0], [1e5, 8e5], [9e5, 1e5], [4e5, 3e5]],
        [[13.0], [2], [6], [1], [8.5]],
        [[0.0, 0], [0, 1], [1, 0], [1, 1], [5, 5], [5, 6]],
        [[1.5, -2, 0], [4, 0.5, 3], [-3, 2, 1], [2, -1, 0.5], [6, 1, 2], [-4, 4, 0], [0, 0, 9]],
        [[0.0, 0], [1, 0.5], [2.5, 0], [4, 1], [5, 0], [7, 0.5], [9.5, 1], [14, 0], [15, 2]],
    )
]
SCATTERED = (np.arange(1, 61) ** 3 % 101).reshape(12, 5) - 40.0
TABLES += [1e-4 * SCATTERED[:6, :4], SCATTERED]

# A search for the smallest also meets distances above the numbers people type for infinity.
SEARCHED = [*TABLES, 1e45 * TABLES[6]]

# The row nearest the mean is another by Manhattan distance, by Chebyshev's, or from the median.
AROUND_A_MEAN = [
    np.array([[3.0, 3], [5, 0], [-8, -3]]),
    np.array([[3.0, 3], [4, 0], [-7, -3]]),
    np.array([[0.0], [1], [2], [6], [21]]),
]

# The points and the start of a run of k-means. In none does a cluster become empty.
CREEPING = np.arange(1.0, 49)[:, None] ** 1.5
RUNS = [
    *((table, table[:2]) for table in SEARCHED),
    (np.array([[0.0, 0], [3, 3], [5, 0], [4, 4]]), np.array([[3.0, 3], [5, 0]])),
    (np.array([[0.0, 0], [3, 3], [4, 0], [4, 4]]), np.array([[3.0, 3], [4, 0]])),
    (TABLES[6], TABLES[6][:1]),
    (TABLES[8], np.array([[3.0], [0], [20]])),  # centres that are not rows
    (TABLES[10], TABLES[10][:3]),
    (TABLES[11], TABLES[11][2:5]),
    (1e-9 * TABLES[11], 1e-9 * TABLES[11][:2]),  # every move is less than a usual tolerance
    (SCATTERED, SCATTERED[:4]),
    (CREEPING, CREEPING[:6]),  # it takes over 20 passes
]
