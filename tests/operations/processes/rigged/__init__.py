"""An app that lets a test stop a real process at a chosen moment."""
