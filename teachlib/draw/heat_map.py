"""Many distances as one small picture: far quicker to draw and show than a rectangle for each."""

import base64
import struct
import zlib

import numpy as np

SHADES = 15  # with one more for a blank, a cell takes four bits
OPACITIES = bytes([0, *np.linspace(18, 255, SHADES).astype(int)])  # shade 0 is "no cell"
BLUE = bytes([30, 120, 200])


def shades_of(values: np.ndarray, largest: float) -> np.ndarray:
    """From 1 for no distance to SHADES for the largest, and 0 for NaN."""
    return np.fmax(1 + values / (largest or 1) * (SHADES - 0.5), 0).astype(np.uint8)


def png_address(shades: np.ndarray) -> str:
    """A PNG file with a pixel for each shade."""
    rows, columns = shades.shape
    # Each line is a zero byte, which means "not filtered", and then two pixels to a byte.
    lines = np.zeros((rows, 2 + columns + columns % 2), dtype=np.uint8)
    lines[:, 2 : 2 + columns] = shades
    packer = zlib.compressobj(strategy=zlib.Z_RLE, memLevel=5)
    pixels = packer.compress((16 * lines[:, ::2] + lines[:, 1::2]).tobytes()) + packer.flush()
    chunks = [
        _chunk(b"IHDR", struct.pack(">IIBBBBB", columns, rows, 4, 3, 0, 0, 0)),  # 4 bits, palette
        _chunk(b"PLTE", BLUE * len(OPACITIES)),
        _chunk(b"tRNS", OPACITIES),
        _chunk(b"IDAT", pixels),
        _chunk(b"IEND", b""),
    ]
    file = b"\x89PNG\r\n\x1a\n" + b"".join(chunks)
    return f"data:image/png;base64,{base64.b64encode(file).decode()}"


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def image(address: str, x: float, y: float, width: float, height: float) -> list[str]:
    place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
    style = 'preserveAspectRatio="none" style="image-rendering: pixelated"'
    return [f'<image {place} {style} href="', address, '"/>']


COLOUR_BAR = png_address(np.arange(1, SHADES + 1)[None])
