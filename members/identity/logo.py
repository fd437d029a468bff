import pyvips

WIDTH, HEIGHT = 360, 96  # three times the most that the masthead gives it


def as_png(data: bytes) -> bytes | None:
    """Drawn afresh, so that nothing in the file but its pixels is ever served. None if it is no picture."""
    try:
        logo = pyvips.Image.thumbnail_buffer(
            data, WIDTH, height=HEIGHT, export_profile="srgb", option_string="fail_on=truncated"
        )
        return bytes(logo.pngsave_buffer(keep="none"))
    except pyvips.Error:
        return None
