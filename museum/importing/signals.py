from django.dispatch import Signal

# Sent when an import has finished (`completed`) or stopped, with its `run` and `report`.
# Receivers may add to `report.notes`.
import_ended = Signal()
