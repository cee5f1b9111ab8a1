"""Continuing in the museum: a new tab, in which the browser takes over the answers given in a frame."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from corridors.embedding.frames import posted_key, token_for
from corridors.middleware import identity_of
from corridors.views.account.forms import form_page, is_outdated
from corridors.views.pages import page
from visitors.devices import take_over, visitor_of, what_to_add
from visitors.identity import set_cookie
from visitors.tokens import is_token

# The frame's key, on its way. In an address it would be logged, and could be sent to someone else.
COOKIE = "carried"


@csrf_exempt
@never_cache
def leave_frame(request: HttpRequest) -> HttpResponse:
    """A browser may keep its cookies back from this POST, so it is the next request that looks who is asking."""
    onward, key = _onward(request.POST.get("next", "")), posted_key(request)
    if not key or not visitor_of(token_for(key)).exists():
        return HttpResponseRedirect(onward)
    response = redirect(reverse("continue", query={"next": onward}))
    set_cookie(response, COOKIE, key, days=1)
    return response


@form_page
def arrive(request: HttpRequest) -> HttpResponse:
    """A browser that has a gallery is asked first."""
    identity, onward = identity_of(request), _onward(request.GET.get("next", ""))
    token = token_for(request.COOKIES.get(COOKIE, ""))
    if (framed := visitor_of(token).first()) is None or "leave" in request.POST:
        return _done(onward)
    confirmed = request.method == "POST" and not is_outdated(request, framed=framed.pk)
    added = what_to_add(identity.visitor, framed) if identity.visitor else None
    if added is not None and not any(added):
        return _done(onward)
    if identity.signed_out or (added and not confirmed):
        return page(request, "embed/continue.html", framed=framed, added=added)
    if is_token(identity.token):
        take_over(identity, token)
    elif "again" not in request.GET:
        # A newcomer gets their token first, or a lost reply would take the only key to the answers with it.
        identity.become(None)
        return redirect(reverse("continue", query={"next": onward, "again": 1}))
    return _done(onward)


def _onward(given: str) -> str:
    return given if given.startswith("/") and url_has_allowed_host_and_scheme(given, None) else reverse("lobby")


def _done(onward: str) -> HttpResponse:
    response = HttpResponseRedirect(onward)
    response.delete_cookie(COOKIE, samesite="Lax")
    return response
