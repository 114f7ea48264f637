"""Generated inputs for time_features.py, each with what Python's usual tool does with it."""

import gzip
import json
import struct

import nibabel
import numpy as np
import scipy.fft
import scipy.io
import scipy.optimize
from PIL import Image, ImageDraw

random = np.random.default_rng(5)


def summary(values):
    return values.min(), values.max(), values.sum(dtype=np.float64)


def digits(count):
    return (random.integers(0, 256, (count, 28, 28)) * (random.random((count, 28, 28)) < 0.2)).astype(np.uint8)


def idx(path, count):
    path.write_bytes(gzip.compress(struct.pack(">4i", 0x803, count, 28, 28) + digits(count).tobytes(), 1))
    return lambda: summary(np.frombuffer(gzip.decompress(path.read_bytes()), np.uint8, offset=16))


def npy(path, count):
    np.save(path, random.random(count, np.float32))
    return lambda: summary(np.load(path))


def npz(path, count):
    np.savez_compressed(path, x=digits(count))
    return lambda: summary(np.load(path)["x"])


def mat(path, count):
    scipy.io.savemat(path, {"masks": random.random((144, 180, count)) < 0.02}, do_compression=True)
    return lambda: summary(scipy.io.loadmat(path)["masks"])


def nifti(path, slices):
    nibabel.save(nibabel.Nifti1Image(random.integers(-100, 100, (256, 256, slices), np.int16), np.eye(4)), path)
    return lambda: summary(nibabel.load(path).get_fdata(dtype=np.float32))


def tiff(path, side):
    Image.fromarray(random.integers(0, 4096, (side, side), np.uint16)).save(path)
    return lambda: summary(np.asarray(Image.open(path)))


def ndjson(path, count):
    strokes = np.clip(128 + random.integers(-25, 26, (count, 4, 2, 12)).cumsum(-1), 0, 255)
    path.write_text("".join(json.dumps({"word": "a", "drawing": each}) + "\n" for each in strokes.tolist()))

    def draw(line):
        picture = Image.new("L", (112, 112))
        pen = ImageDraw.Draw(picture)
        for xs, ys in json.loads(line)["drawing"]:
            pen.line([(x * 0.4, y * 0.4) for x, y in zip(xs, ys)], 255, 6)
        return np.asarray(picture.reduce(4))

    return lambda: summary(np.stack([draw(line) for line in path.read_text().splitlines()]))


def evt2(path, count):
    index = np.arange(count, dtype=np.uint32)
    place = random.integers(0, 1280, count, np.uint32) << 11 | random.integers(0, 720, count, np.uint32)
    words = random.integers(0, 2, count, np.uint32) << 28 | index % 64 << 22 | place
    words[::64] = 8 << 28 | index[::64] // 64
    header = b"% format EVT2;height=720;width=1280\n% end\n"
    path.write_bytes(header + words.tobytes())

    def decode():
        raw = np.fromfile(path, np.uint32, offset=len(header))
        high = np.maximum.accumulate(np.where(raw >> 28 == 8, raw & 0xFFFFFFF, 0))
        is_event = raw >> 28 < 2
        events = raw[is_event]
        micros = high[is_event].astype(np.int64) << 6 | events >> 22 & 63
        return micros[-1], (events >> 28).sum(), (events >> 11 & 2047).sum(), (events & 2047).sum()

    return decode


def field(path, side):
    np.save(path, np.exp(2j * np.pi * random.random((side, side))).astype(np.complex64))

    def propagate():
        x = scipy.fft.fftfreq(2 * side, 1 / (2 * side * 12.5e-6))
        r, k = np.sqrt(x[:, None] ** 2 + x**2 + 1), 2 * np.pi / 520e-9
        kernel = (12.5e-6**2 / (2 * np.pi * r**2) * (1 / r - 1j * k) * np.exp(1j * k * r)).astype(np.complex64)
        with scipy.fft.set_workers(-1):
            spectrum = scipy.fft.fft2(np.load(path), kernel.shape) * scipy.fft.fft2(kernel)
            np.save(path.with_name("peer.npy"), scipy.fft.ifft2(spectrum)[:side, :side])

    return propagate


def intensifier(path, points):
    def curve(x, a, b, c, d):
        return a * (1 - np.exp(-b * x)) + c * (1 - np.exp(-d * x))

    x = random.random((points, 36))
    np.savez(path, x=x, y=curve(x, 0.6, 1.5, 0.4, random.uniform(8, 20, 36)) + random.normal(0, 0.02, x.shape))

    def fit():
        pairs = zip(np.load(path)["x"].T, np.load(path)["y"].T)
        return [scipy.optimize.curve_fit(curve, x, y, (0.5, 1, 0.5, 10), bounds=(0, np.inf)) for x, y in pairs]

    return fit


def sweep(path, points):
    def fringe(volts, a, b, alpha, phi):
        return a + b * np.cos(alpha * volts**2 + phi)

    volts = np.linspace(0, 8, points)
    powers = fringe(volts, 1, 0.9, 0.21, 0.4) + random.normal(0, 0.01, points)
    np.savetxt(path, np.c_[volts, powers], "%.6f", ",", header="V,P", comments="")
    # SciPy is told nearly where the answer is; Lightloop has to search.
    return lambda: scipy.optimize.curve_fit(fringe, *np.loadtxt(path, delimiter=",", skiprows=1).T, (1, 1, 0.2, 0.5))


def latents(path, count):
    labels = random.integers(0, 6, count)
    values = (random.normal(0, 2, (6, 4))[labels] + random.normal(size=(count, 4))).astype(np.float32)
    np.savez(path, x=values, y=labels)

    def cluster():
        from sklearn import cluster, decomposition, preprocessing

        axes = decomposition.PCA().fit_transform(preprocessing.scale(values.astype(float)))
        return cluster.SpectralClustering(6, affinity="nearest_neighbors").fit_predict(axes)

    return cluster
