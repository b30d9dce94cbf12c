"""What a phone needs to put the site on its home screen."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe


@require_safe
def show(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"built/mark-{size}.png"),
            "sizes": f"{size}x{size}",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    manifest = {
        "name": "Megazoria",
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#14110d",
        "theme_color": "#14110d",
        "icons": icons,
    }
    return JsonResponse(manifest, content_type="application/manifest+json")
