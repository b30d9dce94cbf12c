from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class MegazoriaConfig(AppConfig):
    name = "megazoria"

    def ready(self) -> None:
        from megazoria.hosting.sessions import clear_expired_sessions

        user_logged_in.connect(clear_expired_sessions)
