from museum.bulk_edits import BATCH, delete, delete_unused_names, publish, set_style, update, withdraw

__all__ = ["BATCH", "delete", "delete_unused_names", "publish", "set_style", "update", "withdraw"]
