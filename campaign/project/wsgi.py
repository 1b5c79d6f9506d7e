import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from servestatic import ServeStatic

from campaign.project.static_files import gather

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.project.settings")

application = ServeStatic(
    get_wsgi_application(),
    root=gather(),
    prefix=settings.STATIC_URL,
    immutable_file_test=lambda path, url: True,
    # Python takes these from the system, and Windows' registry is often wrong about scripts.
    mimetypes={".webmanifest": "application/manifest+json", ".js": "text/javascript"},
)
