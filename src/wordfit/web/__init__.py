"""The local server: the page, the JSON API and LanguageTool's protocol. Parse, call, present."""
