from tests.admin.conftest import curator, powerless_staff  # noqa: F401
