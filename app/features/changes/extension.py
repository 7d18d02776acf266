"""The history of the shared airports and flights."""

from app.features.changes import log, messages, undo
from app.features.changes.routes import ROUTES
from app.kit import Extension

extension = Extension("changes", routes=ROUTES)
extension.every(86_400, log.prune)
extension.serve(messages.LIST_CHANGES, log.latest)
extension.serve(messages.UNDO_CHANGE, undo.undo)
