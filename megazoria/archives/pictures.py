"""Pictures, to and from their records. Their bytes are held only one picture at a time."""

from collections.abc import Iterable, Iterator

from characters.models import Campaign, Picture, PictureFile
from characters.models.picture import MAX_PICTURES, MAX_PICTURES_SIZE
from characters.pictures.cleaning import MAX_SIDE, stored_dimensions
from megazoria.archives import records
from megazoria.archives.refusals import expect


def exported(pictures: Iterable[Picture]) -> Iterator[records.Picture]:
    for picture in pictures:
        # It may have been deleted meanwhile.
        for file in PictureFile.objects.filter(picture=picture):
            yield records.Picture(
                picture.time, picture.key, picture.name, bytes(file.thumbnail), bytes(file.data)
            )


class CheckedPictures(dict[str, Picture]):
    """An archive's pictures as unsaved rows, by key."""

    size = 0

    def add(self, record: records.Picture, campaign: Campaign) -> None:
        expect(record.key not in self, "key")
        width, height = stored_dimensions(record.data)
        expect(max(width, height, *stored_dimensions(record.thumbnail)) <= MAX_SIDE, "data")
        size = len(record.data) + len(record.thumbnail)
        self.size += size
        expect(len(self) < MAX_PICTURES and self.size <= MAX_PICTURES_SIZE, "too many pictures")
        described = record.fields("thumbnail", "data")
        picture = Picture(campaign=campaign, width=width, height=height, size=size, **described)
        picture.clean_fields(exclude={"campaign"})
        self[record.key] = picture

    def files(self, contents: Iterable[tuple[int, records.AnyRecord]]) -> Iterator[PictureFile]:
        for _line, record in contents if self else ():
            if isinstance(record, records.Picture):
                picture = self[record.key]
                yield PictureFile(
                    picture_id=picture.pk, thumbnail=record.thumbnail, data=record.data
                )
