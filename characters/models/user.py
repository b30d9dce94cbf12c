from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """An account. The site's owner is a superuser; being a GM is a matter of `Membership`."""
