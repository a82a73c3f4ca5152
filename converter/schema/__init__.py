"""JSON Schema and its OpenAPI dialect. Nothing here knows a vendor."""
