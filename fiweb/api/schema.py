"""How the API describes itself, beyond what the schema's generator can see."""

from typing import Any

from rest_framework.metadata import SimpleMetadata

RETRY_AFTER = {"description": "Seconds.", "required": True, "schema": {"type": "integer"}}
EVENT = {"type": "object", "properties": {"id": {"type": "string"}, "data": {"type": "string"}}}


class BriefMetadata(SimpleMetadata):
    """The answer to OPTIONS, without the fields: no view has one serializer for both ways."""

    def determine_actions(self, request: object, view: object) -> dict[str, Any]:
        return {}


def add_common_facts(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    for operations in result["paths"].values():
        for operation in operations.values():
            for parameter in operation.get("parameters", ()):
                if parameter["in"] == "path":
                    parameter["schema"]["pattern"] = "^[-a-zA-Z0-9_]+$"
                elif parameter["name"] == "page":
                    parameter["schema"]["minimum"] = 1
            for status, response in operation["responses"].items():
                if status in ("429", "503"):
                    response["headers"] = {"Retry-After": RETRY_AFTER}
                if stream := response.get("content", {}).get("text/event-stream"):
                    stream["schema"] = EVENT
    return result
