from museum.admin.resubmission import once, page_token

__all__ = ["once", "page_token"]
