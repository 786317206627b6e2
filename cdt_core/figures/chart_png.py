"""A Matplotlib figure as a PNG."""

import io

from matplotlib.figure import Figure


def chart_png(figure: Figure, dpi: int) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=dpi)
    return file.getvalue()
