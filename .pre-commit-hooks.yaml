- id: tool-converter
  name: Check LLM tool definitions
  description: Fails when an API would refuse the tools in a file.
  entry: tool-converter --check
  args: [--to, all]
  language: python
  files: (^|/)[^/]*tools[^/]*\.(json|ya?ml)$
