from django.dispatch import Signal

# Sent once every row is written, with `source_keys`: the keys of the sources that the rows belong to.
import_finished = Signal()

# Sent inside the transaction that takes the sample's paintings down.
sample_withdrawn = Signal()
