from django.urls import include, path

from campaign.admin.site import site
from campaign.urls import campaign_pages, site_pages

urlpatterns = [
    *site_pages,
    path("admin/", site.urls),
    path("c/<uid:campaign>/", include(campaign_pages)),
    path("c/<uid:campaign>/", include("characters.urls")),
    path("c/<uid:campaign>/", include("combat.urls")),
    path("c/<uid:campaign>/", include("voyages.urls")),
    path("c/<uid:campaign>/", include("saga.urls")),
    path("c/<uid:campaign>/material/", include("material.urls")),
    path("s/<slug:token>/", include("saga.shared_urls")),
]

handler400 = "campaign.views.errors.bad_request"
handler403 = "campaign.views.errors.forbidden"
handler404 = "campaign.views.errors.not_found"
handler500 = "campaign.views.errors.server_error"
