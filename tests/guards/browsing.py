"""Just enough of a browser to find every link and form that someone is offered."""

import json
import re
from collections import Counter, deque
from copy import deepcopy
from dataclasses import dataclass, field
from html.parser import HTMLParser
from io import BytesIO
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit
from zipfile import ZipFile

from django.db import connection, transaction
from django.urls import resolve

from tests.building import stored_rows
from tests.soaking import length

WRITE = re.compile(r'^(?:INSERT|UPDATE|DELETE)\b.{0,20}"(?:combat|characters)_')
IN_A_ROW = re.compile(r"-\d+-")
# Paths that differ only in these lead to pages of one kind. A soak tells more of them apart.
OF_ONE_KIND = ("id", "token", *length(("seq", "position", "ending"), ()))
FILLERS = {"number": "1", "password": "an unusual long phrase"}


@dataclass
class Form:
    """`data` is what would be sent, with something valid in whatever must be filled in."""

    method: str
    url: str
    htmx: bool
    data: dict = field(default_factory=dict)


class Page(HTMLParser):
    def __init__(self, url, response):
        super().__init__()
        self.url, self.response = url, response
        self.source = text_of(response)
        self.links, self.forms, self.elements, self.words = [], [], [], []
        self._fields, self._named, self._select = {}, {}, None
        if response.has_header("Location"):
            self.links.append(urljoin(url, response["Location"]))
        if response["Content-Type"].startswith(("text/html", "text/event-stream")):
            self.feed(self.source)
        else:
            self.words.append(self.source)

    def handle_data(self, data):
        self.words.append(data)

    def handle_starttag(self, tag, attrs):
        attrs = {name: value or "" for name, value in attrs}
        self.elements.append((tag, attrs))
        targets = [attrs.get(name) for name in ("href", "hx-get", "data-stream", "data-fetch")]
        if "data-from" in attrs:
            # The page adds whom a GM is viewing it as.
            viewed_as = parse_qs(urlsplit(self.url).query).get("as", [])
            targets.append("?as=".join([attrs["data-from"], *viewed_as]))
        self.links += [urljoin(self.url, each).partition("#")[0] for each in targets if each]
        if tag == "form":
            self._fields = self._named.setdefault(attrs.get("id", len(self.forms)), {})
        fields = self._named.setdefault(attrs["form"], {}) if "form" in attrs else self._fields
        self._read_field(tag, attrs, fields)
        self._read_submission(tag, attrs, fields)

    def handle_endtag(self, tag):
        if tag == "form":
            self._fields = {}

    def _read_field(self, tag, attrs, fields):
        if tag == "option" and self._select:
            name = self._select["name"]
            unfilled = name not in fields or ("required" in self._select and not fields[name])
            if "selected" in attrs or unfilled:
                fields[name] = attrs.get("value", "")
            return
        name, kind = attrs.get("name"), attrs.get("type", tag)
        if not name or tag not in ("input", "select", "textarea", "button"):
            return
        self._select = attrs if tag == "select" else None
        if self._select:
            return
        value = attrs.get("value", "on" if kind == "checkbox" else "")
        if kind == "checkbox" and "checked" not in attrs and IN_A_ROW.search(name):
            # Ticking it would half fill a spare row.
            value = ""
        if not value and "required" in attrs:
            value = FILLERS.get(kind, "Filler")
        if "checked" in attrs or name not in fields:
            fields[name] = value

    def _read_submission(self, tag, attrs, fields):
        if "hx-vals" in attrs:
            fields = fields | json.loads(attrs["hx-vals"])
        if "hx-post" in attrs:
            self.forms.append(Form("post", attrs["hx-post"], True, fields))
        elif "hx-get" in attrs and (tag == "form" or "data-odds" in attrs):
            self.forms.append(Form("get", attrs["hx-get"], True, fields))
        elif "formaction" in attrs:
            self.forms.append(Form("post", attrs["formaction"], False, fields))
        elif tag == "form" and (method := attrs.get("method", "get").lower()) != "dialog":
            self.forms.append(Form(method, urljoin(self.url, attrs.get("action")), False, fields))


def text_of(response):
    """With a ZIP file opened, and nothing of a picture's bytes."""
    if response["Content-Type"] == "application/zip":
        with ZipFile(BytesIO(response.content)) as files:
            texts = [files.read(name).decode() for name in files.namelist() if name.endswith(".md")]
            return "\n".join([*files.namelist(), *texts])
    is_picture = response["Content-Type"].startswith("image/")
    return "" if is_picture else response.content.decode(errors="replace")


def send(client, form, data):
    headers = {"HX-Request": "true"} if form.htmx else {}
    if form.method == "post" and not any(hasattr(each, "read") for each in (data or {}).values()):
        # As a browser sends it. The client's own multipart takes far longer to write and to read.
        body = urlencode(data or {}, doseq=True)
        return client.post(form.url, body, "application/x-www-form-urlencoded", headers=headers)
    return getattr(client, form.method)(form.url, data, headers=headers)


def route_of(url):
    """The route's name, with whatever else in its path chooses what the view does."""
    match = resolve(urlsplit(url).path)
    chosen = (value for name, value in match.kwargs.items() if not name.endswith(OF_ONE_KIND))
    return match.view_name, *(each for each in chosen if each != match.kwargs.get("slug"))


def crawl(client, *start, within="/", per_route=20):
    """Every page that links lead to, and what each form that only asks would answer."""
    queue, seen, visits = deque(start), set(start), Counter()
    while queue:
        url = queue.popleft()
        visits[route_of(url)] += 1
        if visits[route_of(url)] > per_route:
            continue
        page = Page(url, client.get(url))
        yield page
        for form in page.forms:
            if form.method == "get" and form.htmx and "/odds/" in form.url:
                yield Page(form.url, send(client, form, form.data))
        inside = (each for each in page.links if each.startswith(within) and "/static/" not in each)
        fresh = [link for link in dict.fromkeys(inside) if link not in seen]
        seen.update(fresh)
        queue += fresh


def attempt(client, form, data, then=None):
    """Send a form and take back whatever it did. If it was refused, it must have done nothing.

    `then` is called with the response while its changes still stand.
    """
    cookies, writes = deepcopy(client.cookies), []

    def watch(execute, sql, *rest):
        writes.extend(WRITE.findall(sql))
        return execute(sql, *rest)

    with transaction.atomic():
        with connection.execute_wrapper(watch):
            response = send(client, form, data)
        assert response.status_code < 500
        left = stored_rows() if writes and _is_refusal(response) else None
        if writes and then:
            then(response)
        transaction.set_rollback(True)
    client.cookies = cookies
    assert left is None or left == stored_rows(), f"{form.url} was refused, and wrote"
    return response


def turned_away(response):
    onward = response.get("Location", "") + response.get("HX-Redirect", "")
    return response.status_code in (403, 404, 405) or "/login/?next=" in onward


def _is_refusal(response):
    with_errors = re.search(rb'aria-invalid="true"|errorlist|errornote', response.content)
    return response.status_code >= 400 or turned_away(response) or with_errors
