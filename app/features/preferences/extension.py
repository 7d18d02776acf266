"""A person's home, units, zone and aircraft."""

from app.contracts.preferences import CHANGE_PREFERENCES, FIND_START
from app.features.preferences import data, prompt
from app.features.preferences.routes import ROUTES
from app.kit import PREFERENCES, Extension

extension = Extension("preferences", guidance=prompt.GUIDANCE, circumstances=prompt.circumstances, routes=ROUTES)
extension.dataset(PREFERENCES)
extension.serve(CHANGE_PREFERENCES, data.change)
extension.serve(FIND_START, data.find_start)
