from typing import TypeAlias

from django_stubs_ext import StrOrPromise

# Text for users. It may be lazy, and so be translated only when it is shown.
Text: TypeAlias = StrOrPromise
