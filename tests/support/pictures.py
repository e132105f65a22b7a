"""The picture of a closed evening, as any browser should draw it."""

from io import BytesIO

from PIL import Image

GOLD, SECOND_PLAYER = (0xEF, 0xB9, 0x4F), (0x7C, 0xC2, 0xF4)


def assert_shows_podium_and_chart(data):
    picture = Image.open(BytesIO(data), formats=["PNG"]).convert("RGB")
    width, height = picture.size

    def pixels(colour, top, bottom):
        part = picture.crop((0, top, width, bottom))
        return {each: count for count, each in part.getcolors(width * height)}.get(colour, 0)

    assert width == 1080
    assert pixels(GOLD, 0, height // 2) > 20_000
    assert pixels(SECOND_PLAYER, height * 2 // 3, height) > 100
