"""Writes wobbot.icns anew from assets/icon.svg, with rsvg-convert."""

import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
SVG = HERE.parent.parent / "assets/icon.svg"
# 16, 32, 128 and 256 points on a Retina display, and 128 on a plain one.
SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic13": 256, b"ic14": 512}


def png(size: int) -> bytes:
    # Icons in the Dock have a wider margin than ours.
    margin = round(size * 0.07)
    options = f"--page-width={size} --page-height={size} --left={margin} --top={margin}"
    width = f"--width={size - 2 * margin}"
    return subprocess.check_output(["rsvg-convert", *options.split(), width, str(SVG)])


def chunk(kind: bytes, body: bytes) -> bytes:
    return kind + (8 + len(body)).to_bytes(4, "big") + body


if __name__ == "__main__":
    pictures = b"".join(chunk(kind, png(size)) for kind, size in SIZES.items())
    (HERE / "wobbot.icns").write_bytes(chunk(b"icns", pictures))
