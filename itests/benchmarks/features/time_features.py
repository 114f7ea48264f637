#!/usr/bin/env python3
"""Times each feature through each interface, on a small input and on one ten times as large.

Usage, from the project's root, with JAVA_HOME set: time_features.py [--mqtt-only] [PATTERN]
Needs numpy, scipy, scikit-learn, nibabel, pillow and paho-mqtt 2. Prints a table in milliseconds.
"""

import argparse
import itertools
import re
import subprocess
import tempfile
import time
from pathlib import Path

import inputs
import interfaces

EXAMPLES = Path("examples").resolve()
MNIST = f"data.path={EXAMPLES}/data/mnist"
ON_CONSOLE = "bundle/list", "run/list"
scratch = tempfile.TemporaryDirectory()
work = Path(scratch.name)
numbers = itertools.count()


def fresh(suffix=""):
    return str(work / f"{next(numbers)}{suffix}")


def request(command, **fields):
    """A case: makes a command with its fields, and Python's way if there is one, for a size."""
    return lambda _size: (command, fields, None)


def on_file(make, suffix, command="inspect", key="file", **fields):
    def case(size):
        path = fresh(suffix)
        return command, {**fields, key: path}, make(Path(path), size)

    return case


def propagation(side):
    _, fields, peer = on_file(inputs.field, ".npy", key="in")(side)
    return "propagate", {**fields, "out": fresh(".npy"), "wavelength": "520nm", "pitch": "12.5um", "distance": "1m"}, peer


def run(example, *settings):
    def case(size):
        sets = " ".join(settings).format(size).split()
        return "run/start", {"experiment": f"{EXAMPLES}/{example}.yaml", "set": sets}, None

    return case


def spiking(settings):
    return run("mnist-bat", "pretrain.samples=0 application.cases.test.limit=20", settings)


def encoder(settings):
    small = "pretrain.samples=0 application.cases.test.rows=0:20 model.frames=1"
    return run("encoders/layer-by-layer", MNIST, small, settings)


def mesh(settings):
    return run("phantom-3d", "application.phantoms=10 application.select_every=0 pretrain.samples=0", settings)


def anomalies(count):
    path = fresh(".npz")
    peer = inputs.latents(Path(path), count)
    sets = [f"data.path={path}"] + [f"application.cases.{split}.file={path}" for split in ("train", "test")]
    return "run/start", {"experiment": f"{EXAMPLES}/recorded/anomalies-spectral.yaml", "set": sets}, peer


def trained(case, size):
    command, fields, _ = case(size)
    return finish(mqtt, command, fields)["folder"]


def using(case, command, **fields):
    return lambda size: (command, {"folder": trained(case, size), **fields}, None)


def prediction(case, make, suffix, answers):
    def prepare(size):
        path = fresh(suffix)
        make(Path(path), size)
        return "run/predict", {"folder": trained(case, 20), "inputs": [path], "out": answers}, None

    return prepare


def comparison(count):
    runs = [trained(spiking("strategy.name=direct seed={}"), seed) for seed in range(count)]
    return "run/compare", {"runs": runs}, None


def calibration(kind, bench):
    return f"Calibration `{kind}`", request("calibrate", kind=kind, bench=f"{EXAMPLES}/benches/{bench}-sim.yaml"), 0


SCORING = spiking("strategy.name=direct application.cases.test.limit={}")
SAMPLES = "strategy.training.samples={0}"
PRIOR = " strategy.prior.samples=20"
VOLUMES = mesh("strategy.training.samples={}")
# The last entry is the small size; 0 if there is only one.
CASES = [
    ("Start-up and a reply", request("bundle/list"), 0),
    ("IDX, digits", on_file(inputs.idx, "-idx3-ubyte.gz"), 7000),
    ("npy, floats", on_file(inputs.npy, ".npy"), 5_000_000),
    ("npz, digits", on_file(inputs.npz, ".npz"), 7000),
    ("MATLAB, frames", on_file(inputs.mat, ".mat"), 200),
    ("NIfTI, slices", on_file(inputs.nifti, ".nii.gz"), 40),
    ("TIFF, pixels", on_file(lambda path, n: inputs.tiff(path, int(n**0.5)), ".tif"), 2_000_000),
    ("ndjson, drawings", on_file(inputs.ndjson, ".ndjson"), 2000),
    ("EVT 2.0, events", on_file(inputs.evt2, ".raw"), 3_000_000),
    ("`propagate`, pixels", lambda n: propagation(int(n**0.5)), 150_000),
    ("Fit `intensifier`, points", on_file(inputs.intensifier, ".npz", "calibrate", kind="intensifier", set=["x=x", "y=y"]), 1000),
    ("Fit `mzi`, points", on_file(inputs.sweep, ".csv", "calibrate", kind="mzi", set=["x=V", "y=P"]), 2000),
    *(calibration(kind, "encoder") for kind in "lcd alignment inputs scene multiplier intensifier".split()),
    *(calibration(kind, "chip") for kind in ("heaters", "lookup")),
    *(calibration(kind, "diffractive") for kind in ("slm-phase", "spike-registration", "spike-distance", "spike-threshold", "spike-response")),
    ("Spiking bench, test digits", SCORING, 200),
    ("Spiking pre-training, samples", spiking("strategy.name=direct pretrain.samples={}"), 500),
    ("The same with a checkpoint every 20", spiking("strategy.name=direct checkpoint.interval=1ms pretrain.samples={}"), 500),
    ("A run that only starts and reports, layers", spiking("strategy.name=direct application.cases.test.limit=10 model.layers={}"), 2),
    ("Spiking `layer-by-layer`, samples", spiking("strategy.name=layer-by-layer application.cases.train.limit={0} " + SAMPLES), 200),
    ("Spiking `pat`, samples", spiking("strategy.name=pat " + SAMPLES), 200),
    ("Spiking `dat`, samples", spiking("strategy.name=dat strategy.sepn.share=1 " + SAMPLES), 40),
    ("Spiking `bat`, samples", spiking("strategy.sepn.share=1 " + SAMPLES + PRIOR), 40),
    ("Encoder bench, test digits", encoder("strategy.name=direct application.cases.test.rows=0:{}"), 200),
    ("Encoder pre-training, augmented samples", encoder("strategy.name=direct pretrain.samples={}"), 20_000),
    ("Encoder `layer-by-layer`, samples", encoder("application.cases.train.limit={0} " + SAMPLES), 200),
    *((f"Encoder `{name}`, samples", encoder(f"strategy.name={name} " + SAMPLES), 256) for name in ("pat", "dat")),
    ("Encoder `bat`, samples", encoder("strategy.name=bat " + SAMPLES + PRIOR), 256),
    ("Mesh `dpe` with its fit, patches", VOLUMES, 10),
    ("Anomaly detection, cases", anomalies, 1000),
    ("`predict`, digits", prediction(SCORING, inputs.npz, ".npz", ".npy"), 200),
    ("`predict` by lookup, slices", prediction(VOLUMES, inputs.nifti, ".nii.gz", ".nii.gz"), 32),
    ("`evaluate`, digits", using(SCORING, "run/evaluate"), 200),
    ("`stream`, digits", using(SCORING, "run/stream"), 200),
    ("`compare`, runs", comparison, 2),
    ("`runs`", request("run/list"), 0),
]


def finish(call, command, fields):
    """Makes the call, and waits for the run that it may start."""
    if fields.get("out", "").startswith("."):
        fields = {**fields, "out": fresh(fields["out"])}
    reply = call(command, fields)
    if command == "run/start" and reply:
        while (state := call("run/detail", {"id": reply["id"]}))["status"] in ("queued", "running"):
            time.sleep(0.02)
        assert state["status"] == "completed", state.get("reason")
    return reply


def milliseconds(action):
    """The least of up to three timings, within about a second."""
    times = []
    while len(times) < 3 and sum(times) < 1:
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return f"{1000 * min(times):,.0f}"


def row(name, case, size):
    (command, fields, peer), large = case(size), size and case(10 * size)
    finish(mqtt, command, fields)
    cells = [milliseconds(lambda: finish(call, command, fields)) if offers(command) else "" for call, offers in others]
    cells.append(milliseconds(lambda: finish(mqtt, command, fields)))
    cells.append(milliseconds(lambda: finish(mqtt, *large[:2])) if large else "")
    cells.append(f"{milliseconds(peer)}; {milliseconds(large[2])}" if peer else "")
    print("|", " | ".join([name + (f": {size:,}" if size else ""), *cells]), "|", flush=True)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("pattern", nargs="?", default="")
parser.add_argument("--mqtt-only", action="store_true")
options = parser.parse_args()
home = work / "home"
controller = interfaces.lightloop(home, "serve", stdout=subprocess.PIPE)
try:
    next(line for line in controller.stdout if line.startswith(b"Serving"))
    mqtt = interfaces.over_mqtt(home)
    others = [] if options.mqtt_only else [
        (interfaces.command_line(work / "no-controller"), bool),
        (interfaces.command_line(home), bool),
        (interfaces.console(home), ON_CONSOLE.__contains__),
        (interfaces.from_java(home), bool),
    ]
    print("| Feature and small size |", "Cold | Command line | Console | Java | " * bool(others) + "MQTT | Ten times | Python |")
    for entry in CASES:
        if re.search(options.pattern, entry[0]):
            try:
                row(*entry)
            except AssertionError as failure:
                print(entry[0], "FAILED:", failure, flush=True)
finally:
    controller.terminate()
    controller.wait()
