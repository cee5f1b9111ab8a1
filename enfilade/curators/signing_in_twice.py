"""Signing in changes the CSRF token, so a second tap on the same form would be refused as forged."""

from functools import wraps
from typing import Any

from django.http import HttpRequest
from django.shortcuts import redirect
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from museum.admin.resubmission import View


def safe_to_sign_in_twice(view: View) -> View:
    protected = csrf_protect(view)

    @csrf_exempt
    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        name = request.POST.get("username", "").strip().lower()
        if request.user.is_staff and request.user.get_username().lower() == name:
            return redirect("admin:index")
        return protected(request, *args, **kwargs)

    return wrapper
