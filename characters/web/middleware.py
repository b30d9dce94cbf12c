from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import resolve_url
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import urlencode
from django_htmx.http import HttpResponseClientRedirect


class SignInRedirectMiddleware(MiddlewareMixin):
    """Sends a signed-out htmx request to the sign-in page, instead of swapping that page in."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        htmx = getattr(request, "htmx", None)
        if not htmx or response.status_code != 302:
            return response
        sign_in = resolve_url(settings.LOGIN_URL)
        if not response["Location"].startswith(sign_in):
            return response
        query = urlencode({"next": htmx.current_url_abs_path or "/"})
        return HttpResponseClientRedirect(f"{sign_in}?{query}")


class ScriptedFormMiddleware(MiddlewareMixin):
    """Turns a redirect into a status that `sending.js` can read: 204, or 401 if signed out.

    `fetch` would follow the redirect unseen, and use up the next page's messages.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if "X-Scripted-Form" in request.headers and response.status_code in (302, 303):
            onward = urlsplit(response["Location"])
            comes_back = parse_qs(onward.query).get("next") == [request.get_full_path()]
            signed_out = comes_back and onward.path == resolve_url(settings.LOGIN_URL)
            response.status_code = 401 if signed_out else 204
        return response
