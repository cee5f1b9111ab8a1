from django.dispatch import Signal

# Sent once every row is written, with `source_keys`: the keys of the sources that the rows belong to.
import_finished = Signal()
# Sent when an import has finished (`completed`) or stopped, with its `run` and `report`.
# Receivers may add to `report.notes`.
import_ended = Signal()
