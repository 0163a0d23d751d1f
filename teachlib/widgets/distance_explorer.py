"""Change the metric and the scaling, and see every distance worked out."""

from ..algorithms.metrics import PointDistances
from ..draw.pair_scene import PairScene
from ..inputs.points import Data, Points
from .explorer import Explorer, few_points
from .playback import Playback


class DistanceExplorer(Explorer):
    def __init__(self, points: Points, language: str) -> None:
        super().__init__(points, language)
        self.distance_choices()
        self.start()

    def run(self) -> tuple[Playback, int]:
        distances = PointDistances(self.scaled(), self["metric"])
        pairs = ((row, column) for row in range(len(distances)) for column in range(row))
        playback = Playback(PairScene(distances, self.view), pairs)
        self.result = distances
        return playback, self.stepper.index if self.children else 0


def explore_distances(data: Data, *, language: str = "en") -> DistanceExplorer:
    """Change the metric and scaling, and point at a cell. `.result` is the `Distances`."""
    return DistanceExplorer(few_points(data), language)
