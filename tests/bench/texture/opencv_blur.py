"""Reads `side width` from each line, blurs RGBA floats by three boxes, and prints the seconds."""

import sys
import time

import cv2
import numpy

cv2.setNumThreads(1)
pictures: dict[int, list[numpy.ndarray]] = {}
for line in sys.stdin:
    side, width = map(int, line.split())
    if side not in pictures:
        random = numpy.random.default_rng(1)
        pictures[side] = [random.random((side, side, 4), numpy.float32) for _ in range(3)]
    source, one, other = pictures[side]
    start = time.perf_counter()
    for read, written in (source, one), (one, other), (other, one):
        cv2.blur(read, (width, width), written)
    print(time.perf_counter() - start, flush=True)
