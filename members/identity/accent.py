"""A club picks any colour. Links and buttons take the nearest one that can be read on each theme."""

import colorsys

SAFELIGHT = "#ff9248"
# The closest that each theme's backgrounds come to its text, as in site.css.
DARK_GROUND, LIGHT_GROUND = "#292929", "#e4e4e4"
LEAST_CONTRAST = 5.0  # WCAG asks for 4.5, and tinted panels take a little


def stylesheet(accent: str) -> str:
    on_dark, on_light = readable(accent, DARK_GROUND), readable(accent, LIGHT_GROUND)
    return f":root {{ --accent-on-dark: {on_dark}; --accent-on-light: {on_light}; }}\n"


def readable(colour: str, ground: str) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    step = 0.01 if _luminance(ground) < 0.2 else -0.01
    while contrast(colour, ground) < LEAST_CONTRAST:
        lightness = min(max(lightness + step, 0), 1)
        colour = "#" + bytes(round(255 * part) for part in colorsys.hls_to_rgb(hue, lightness, saturation)).hex()
    return colour


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in _channels(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _channels(colour: str) -> list[float]:
    return [part / 255 for part in bytes.fromhex(colour[1:])]
