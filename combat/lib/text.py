from typing import TypeAlias

from django_stubs_ext import StrOrPromise

# Words for people, which may be translated only when they are shown.
Text: TypeAlias = StrOrPromise
