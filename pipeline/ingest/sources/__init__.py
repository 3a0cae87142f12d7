"""One module for each app. The first layout that fits a header reads the table."""

from pipeline.ingest.sources import (
    cronometer,
    fitbit,
    garmin,
    googlefit,
    libra,
    loseit,
    macrofactor,
    myfitnesspal,
    openscale,
    own_tables,
    renpho,
    samsung,
    typed,
    withings,
    zepp,
)

_APPS = (
    *(own_tables, loseit, myfitnesspal, cronometer, macrofactor, samsung, zepp, fitbit),
    *(googlefit, garmin, withings, renpho, libra, openscale),
)
_DECLARED = [layout for app in _APPS for layout in app.LAYOUTS]
# An app's catch-all, which names no heading, must not shadow another app's table in that folder.
LAYOUTS = (
    *sorted(_DECLARED, key=lambda layout: bool(layout.unused and not layout.needs)),
    typed.LAYOUT,
)
