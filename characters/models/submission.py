from django.db import models


class Submission(models.Model):
    """A form that was accepted lately, and the answer to give if it is sent again."""

    # A user's id. It is no foreign key, so that deleting an account needn't list these.
    sender = models.BigIntegerField()
    # Keyed digests: of the rendered form's id, and of that id with all that was sent.
    form = models.CharField(max_length=64)
    content = models.CharField(max_length=64, db_index=True)
    time = models.DateTimeField(auto_now_add=True, db_index=True)
    # Where the answer led. Empty while the view is still at work.
    location = models.TextField(blank=True)
    # Whether htmx was told to load that as a whole page.
    leaves_page = models.BooleanField(default=False)
    # Pairs of a level and HTML.
    messages = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sender", "content"], name="one_submission_of_a_form")
        ]
