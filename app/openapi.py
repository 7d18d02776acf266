"""`python -m app.openapi` prints the OpenAPI document, from which the page's types are generated."""

import json

from app.bootstrap import all_routes
from app.platform.web.reference import openapi_document

if __name__ == "__main__":
    print(json.dumps(openapi_document(all_routes()), indent=1))
