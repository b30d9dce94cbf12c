"""Picture files, for tests that upload one."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def saved(image, format="PNG", **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def upload(name="picture.png", data=None):
    return SimpleUploadedFile(
        name, saved(Image.new("RGB", (8, 6), "red")) if data is None else data
    )
