"""Builds the static site that carries the app to a phone."""

from wellplayed_pwa.site.build import IncompleteInstall, Site, build_site
from wellplayed_pwa.site.headers import headers_for

__all__ = ["IncompleteInstall", "Site", "build_site", "headers_for"]
