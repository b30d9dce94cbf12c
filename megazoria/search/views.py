from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.access import Viewer, member_view
from characters.text import search_words
from characters.web.pages import page_context, render_or_part
from megazoria.search.matching import snippet
from megazoria.search.sources import SOURCES

# From each source; and from one that was asked for alone, with `in`.
FEW, MANY = 5, 30


@require_safe
@never_cache
@member_view
def search(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    query, only, page = (request.GET.get(name, "") for name in ("q", "in", "page"))
    words, alone = search_words(query), only in SOURCES
    number = max(1, int(page)) if alone and page.isdecimal() and len(page) < 6 else 1
    size = MANY if alone else FEW
    groups = []
    for key in ([only] if alone else SOURCES) if words else ():
        title, find = SOURCES[key]
        # One more than is shown tells whether there are more, without counting them all.
        if hits := list(find(viewer, words, slice((number - 1) * size, number * size + 1))):
            shown = [(hit, snippet(hit.text.strip(), words)) for hit in hits[:size]]
            groups.append({"key": key, "title": title, "hits": shown, "more": len(hits) > size})
    context = page_context(viewer, query=query, words=words, groups=groups, alone=alone)
    context["next_page"] = number + 1 if alone else 1
    return render_or_part(request, "search/search.html", "found", context)
