"""The curator’s screens for visitors."""

from visitors.admin import visitors
