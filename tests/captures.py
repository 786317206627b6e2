"""Generated clocks on forms, as scanners and phones would capture them."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

HEADING = ["Memory Clinic: Clock Drawing Test", "Patient 4711     Date of birth 12.03.1941", "Score: 1 2 3 4 5 6"]
PROSE = "Please draw the face of a clock, put in all the numbers, and set the hands to ten past eleven."


def form(lines=HEADING, size=(1240, 1754), top=70):
    page = Image.new("L", size, 255)
    font = ImageFont.load_default(size[0] // 52)
    for number, words in enumerate(lines):
        ImageDraw.Draw(page).text((size[0] // 14, top + number * size[0] // 32), words, fill=20, font=font)
    return np.array(page)


def paste(page, clock, x=300, y=600, size=620, darkness=0.9, pen=3.0):
    ink = 255 - darkness * (255 - clock.image(size, pen / size).image)
    page = page.copy()
    page[y : y + size, x : x + size] = page[y : y + size, x : x + size] * (ink / 255)
    return page


def ruled(page, spacing=40, shade=190, squared=False, width=1):
    page = page.copy()
    for offset in range(width):
        page[offset::spacing] = np.minimum(page[offset::spacing], shade)
        if squared:
            page[:, offset::spacing] = np.minimum(page[:, offset::spacing], shade)
    return page


def framed(page, box=(80, 400, 1160, 1600)):
    return cv2.rectangle(page.copy(), box[:2], box[2:], 0, 3)


def speckled(page, count=2500):
    page = page.copy()
    for y, x in np.random.default_rng(0).integers(page.shape, size=(count, 2)):
        page[y : y + 2, x : x + 2] = 0
    return page


def grainy(page, deviation=4):
    return np.clip(0.92 * page + np.random.default_rng(0).normal(0, deviation, page.shape), 0, 255).astype(np.uint8)


def tilted(page, degrees):
    return np.array(Image.fromarray(page).rotate(degrees, Image.Resampling.BICUBIC, fillcolor=255))


def photographed(page, corners=((260, 220), (1250, 260), (1430, 1830), (90, 1790)), table=70, blur=25):
    height, width = page.shape
    matrix = cv2.getPerspectiveTransform(
        np.float32([(0, 0), (width, 0), (width, height), (0, height)]), np.float32(corners)
    )
    photo = cv2.warpPerspective(page, matrix, (1500, 2000), borderValue=table)
    rows, columns = np.mgrid[:2000, :1500]
    shadow = 0.45 + 0.55 / (1 + np.exp(np.clip((columns + 0.4 * rows - 1150) / blur, -30, 30)))
    return grainy(photo * shadow, 3)


def furry_animal(seed=0):
    """Texture, a round head and two round eyes: as much of a cat as a clock reader could notice."""
    rng = np.random.default_rng(seed)
    fur = sum(cv2.resize(rng.normal(0, 22, (n, n)), (900, 900), interpolation=cv2.INTER_CUBIC) for n in (6, 30, 200))
    body = cv2.circle(np.full((900, 900), 200.0), (450, 450), 300, 110, -1)
    for x in (340, 560):
        cv2.circle(cv2.circle(body, (x, 390), 50, 230, -1), (x, 390), 22, 0, -1)
    return np.clip(body + fur * (body < 150), 0, 255).astype(np.uint8)
