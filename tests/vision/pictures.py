"""Pictures that anybody could name, drawn here so that no photograph is needed."""

from io import BytesIO

from PIL import Image, ImageDraw


def drawn(name):
    picture = Image.new("RGB", (480, 320), {"disc": "white", "chessboard": "white", "moon": (5, 8, 30)}[name])
    draw = ImageDraw.Draw(picture)
    if name == "disc":
        draw.ellipse((140, 60, 340, 260), "red")
    elif name == "moon":
        draw.ellipse((180, 80, 320, 220), (250, 245, 200))
        draw.ellipse((220, 65, 360, 205), (5, 8, 30))
    else:
        for x, y in ((x, y) for x in range(0, 480, 40) for y in range(0, 320, 40) if (x + y) % 80):
            draw.rectangle((x, y, x + 39, y + 39), "black")
    picture.save(file := BytesIO(), "PNG")
    return file.getvalue()
