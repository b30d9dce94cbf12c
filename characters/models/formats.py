from django.db import models

# The format in which this release writes JSON. `combat.fights.formats` upgrades older ones.
FORMAT = 1


class HoldsJSON(models.Model):
    """A row whose JSON can change. Migrating the database brings it up to `FORMAT`."""

    format = models.PositiveSmallIntegerField(default=FORMAT, editable=False)

    class Meta:
        abstract = True
