"""One step of BAT with its SEPNs connected, as `lightloop benchmark s2nn-bat` takes it, in PyTorch.

Usage: bat_peer.py s2nn-bat [--seconds S] [--compile] [--active N] [--chunk N]
Prints one JSON line. Stored spikes stand for the bench, so only the computing is timed.
"""

import argparse
import json
import math
import resource
import statistics
import time

import torch
import torch.nn.functional as F
from torch import nn
from torch_peer import SpikingDiffractiveNet, straight_through, transfer_function

BATCH, LAYERS, WIDTHS, FLOOR = 20, 4, (4, 8, 16), 0.02


class ComplexConvolution(nn.Module):
    """Runs as one real convolution of twice the channels, which oneDNN does fastest."""

    def __init__(self, inputs, outputs, scale=1.0):
        super().__init__()
        self.weight = nn.Parameter(torch.randn(2, outputs, inputs, 3, 3) * scale / math.sqrt(9 * inputs))

    def forward(self, x):
        a, b = self.weight
        blocks = torch.stack([torch.stack([a, -b], 2), torch.stack([b, a], 2)], 1)
        return F.conv2d(x, blocks.reshape(2 * a.shape[0], -1, 3, 3), padding=1)


class Sepn(nn.Module):
    def __init__(self):
        super().__init__()

        def twice(inputs, outputs):
            return nn.Sequential(
                ComplexConvolution(inputs, outputs), nn.ReLU(True),
                ComplexConvolution(outputs, outputs), nn.ReLU(True),
            )

        self.down = nn.ModuleList(twice(i, o) for i, o in zip((1,) + WIDTHS, WIDTHS))
        self.up = nn.ModuleList(twice(3 * w, w) for w in WIDTHS[-2::-1])
        self.head = ComplexConvolution(WIDTHS[0], 1, scale=0)

    def forward(self, field):
        x, skips = self.down[0](field), []
        for stage in self.down[1:]:
            skips.append(x)
            x = stage(F.avg_pool2d(x, 2))
        for stage in self.up:
            x = stage(torch.cat([skips.pop(), F.interpolate(x, scale_factor=2)], 1))
        return field + self.head(x)


class Bat:
    def __init__(self, active, compiled):
        self.active, self.net = active, SpikingDiffractiveNet(active, LAYERS)
        self.log_threshold = nn.Parameter(torch.full((LAYERS,), math.log(0.03)))
        # Maps of phase, beam and threshold; the distance, shift and rotation, and the sharpness.
        self.maps = nn.Parameter(torch.zeros(3, active, active))
        self.terms = nn.Parameter(torch.tensor([0, 0, 0, 0, math.log(2)]))
        self.nominal = self.net.transfer
        self.slope = (transfer_function(2 * active, 0.30 * active / 400 * 1.001) - self.nominal) / 0.001
        self.sepns = [Sepn() for _ in range(LAYERS)]
        self.task = [self.net.phase, self.log_threshold]
        self.twin = [self.maps, self.terms] + [p for sepn in self.sepns for p in sepn.parameters()]
        self.optimisers = [torch.optim.Adam(group, 1e-3, fused=True) for group in (self.twin, self.task)]
        if compiled:
            self.sepns = [torch.compile(sepn, dynamic=False) for sepn in self.sepns]

    def contrast(self, layer, spikes):
        """The log intensity that each pixel sees, above its threshold."""
        level, phase = 2 * math.pi / 256, self.net.phase[layer]
        shown = straight_through(torch.round(phase / level) * level, phase)
        self.net.transfer = self.nominal + self.terms[0] * self.slope
        field = self.net.propagate(spikes * torch.polar(self.maps[1].exp(), shown + self.maps[0]))
        # A complex array is already channels-last.
        planes = self.sepns[layer](torch.view_as_real(field.contiguous()).permute(0, 3, 1, 2))
        intensity = planes[:, :1] ** 2 + planes[:, 1:] ** 2
        down, right, angle = self.terms[1:4] * 2 / self.active
        pose = torch.stack([angle.cos(), -angle.sin(), right, angle.sin(), angle.cos(), down]).view(1, 2, 3)
        grid = F.affine_grid(pose, (1, 1, self.active, self.active), align_corners=False)
        seen = F.grid_sample(intensity.transpose(0, 1), grid, padding_mode="border", align_corners=False)[0]
        return torch.log(seen + FLOOR) - torch.log((self.log_threshold[layer] + self.maps[2]).exp() + FLOOR)

    def train_only(self, group):
        for parameter in self.twin + self.task:
            parameter.requires_grad_(any(parameter is each for each in group))

    def step(self, measured, targets, chunk):
        """`measured` holds the input, and then each layer's spikes."""
        parts = list(zip(measured.split(chunk, 1), targets.split(chunk)))
        for optimiser in self.optimisers:
            optimiser.zero_grad()
        self.train_only(self.twin)
        for spikes, _ in parts:
            for layer in range(LAYERS):
                logits = self.terms[4].exp() * self.contrast(layer, spikes[layer])
                F.binary_cross_entropy_with_logits(logits, spikes[layer + 1]).backward()
        self.optimisers[0].step()
        self.train_only(self.task)
        for spikes, target in parts:
            x = spikes[0]
            for layer in range(LAYERS):
                x = straight_through(spikes[layer + 1], torch.sigmoid(2 * self.contrast(layer, x)))
            F.mse_loss(F.avg_pool2d(x[:, None], self.active // 10).flatten(1)[:, 11:99:9], target).backward()
        self.optimisers[1].step()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", choices=["s2nn-bat"])
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--compile", action="store_true", help="use torch.compile on the SEPNs")
    parser.add_argument("--active", type=int, default=400)
    parser.add_argument("--chunk", type=int, help="samples at a time; by default the fastest is found")
    args = parser.parse_args()

    bat = Bat(args.active, args.compile)
    measured = (torch.rand(LAYERS + 1, BATCH, args.active, args.active) < 0.15).float()
    targets = torch.rand(BATCH, 10)

    def timed(chunk):
        start = time.perf_counter()
        bat.step(measured, targets, chunk)
        return time.perf_counter() - start

    torch._dynamo.config.recompile_limit = 64
    chunks = [args.chunk] if args.chunk else [5, 10, 20] if args.active <= 128 else [1, 2]
    chunk = min(chunks, key=lambda each: min(timed(each) for _ in range(3)))
    times, end = [], time.perf_counter() + args.seconds
    while len(times) < 3 or time.perf_counter() < end:
        times.append(timed(chunk))
    print(json.dumps({
        "peer": f"torch {torch.__version__}" + " compiled" * args.compile,
        "workload": args.workload,
        "samples_per_second": round(BATCH / statistics.median(times), 2),
        "peak_rss_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
    }))


if __name__ == "__main__":
    main()
