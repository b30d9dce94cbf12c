from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import resolve_url
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import urlencode
from django_htmx.http import HttpResponseClientRedirect


class ScriptedRequestMiddleware(MiddlewareMixin):
    """Adapts answers to htmx and to `sending.js`, which would both follow a redirect unseen."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # htmx gets only part of a page, which Back must never show.
        patch_vary_headers(response, ["HX-Request"])
        if response.status_code not in (302, 303):
            return response
        onward = urlsplit(response["Location"])
        to_sign_in = onward.path == resolve_url(settings.LOGIN_URL)
        if "X-Scripted-Form" in request.headers:
            # Following it would use up the next page's messages.
            comes_back = parse_qs(onward.query).get("next") == [request.get_full_path()]
            response.status_code = 401 if to_sign_in and comes_back else 204
        elif to_sign_in and (htmx := getattr(request, "htmx", None)):
            query = urlencode({"next": htmx.current_url_abs_path or "/"})
            return HttpResponseClientRedirect(
                f"{onward.path}?{query}", headers={"Vary": "HX-Request"}
            )
        return response
