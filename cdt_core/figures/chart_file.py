"""A Matplotlib figure as a file."""

import io

from matplotlib.figure import Figure

# By suffix, the media type.
FIGURE_FORMATS = {"png": "image/png", "svg": "image/svg+xml"}


def chart_file(figure: Figure, suffix: str = "png", dpi: int = 130) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format=suffix, dpi=dpi)
    return file.getvalue()
