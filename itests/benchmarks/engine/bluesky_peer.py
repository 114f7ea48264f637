"""Prints Bluesky's set-trigger-read points per second with devices that cost nothing.

The devices are bare protocol objects, which are faster than ophyd's simulated ones, and the
engine has no subscriber, so it writes nothing.
"""

import time

import numpy as np
from bluesky import RunEngine, plan_stubs, preprocessors
from ophyd.sim import NullStatus

POINTS = 5000
PATTERN = np.packbits(np.random.default_rng(1).random((400, 400)) < 0.5, axis=1)


class Display:
    name, parent, shown = "dmd", None, PATTERN

    def set(self, pattern):
        self.shown = pattern
        return NullStatus()


class Sensor:
    name, parent = "sensor", None

    def __init__(self, display):
        self.display = display

    def trigger(self):
        return NullStatus()

    def read(self):
        return {"frame": {"value": self.display.shown, "timestamp": time.time()}}

    def describe(self):
        return {"frame": {"source": "free", "dtype": "array", "shape": list(PATTERN.shape)}}


@preprocessors.run_decorator()
def plan(display, sensor, points):
    for _ in range(points):
        yield from plan_stubs.checkpoint()
        yield from plan_stubs.abs_set(display, PATTERN, wait=True)
        yield from plan_stubs.trigger_and_read([sensor])


def main():
    engine, display = RunEngine({}), Display()
    sensor = Sensor(display)
    engine(plan(display, sensor, 200))
    start = time.perf_counter()
    engine(plan(display, sensor, POINTS))
    print(POINTS / (time.perf_counter() - start))


if __name__ == "__main__":
    main()
