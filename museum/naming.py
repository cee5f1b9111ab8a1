from museum.name_edits import delete, deleted_names, merge, save, style_called

__all__ = ["delete", "deleted_names", "merge", "save", "style_called"]
