from enfilade.web.languages import LanguageMiddleware


class LanguagesButForStock(LanguageMiddleware):
    """The stock page must not pay for the query that finds the museum's languages."""

    def __call__(self, request):
        return self._get_response(request) if request.path == "/stock/" else super().__call__(request)
