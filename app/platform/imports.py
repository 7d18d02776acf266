"""Heavy libraries are imported once the server is ready, so that they do not hold up its start."""

import asyncio
import importlib


class LateImport:
    def __init__(self, module: str) -> None:
        self._module = module
        self._loaded = False

    async def load(self) -> None:
        """Afterwards an `import` statement for the module is only a look-up, and cannot stall the event loop."""
        if not self._loaded:
            await asyncio.to_thread(importlib.import_module, self._module)
            self._loaded = True
