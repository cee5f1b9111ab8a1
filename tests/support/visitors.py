"""A visitor who uses the API."""

from django.test import Client


class ApiVisitor:
    def __init__(self, ratings=None):
        self.client = Client(enforce_csrf_checks=True)
        self.token = self.client.post("/api/v1/visitors").json()["token"]
        for painting, rating in (ratings or {}).items():
            self.rate(painting, rating)

    def send(self, method, path, body=None):
        return getattr(self.client, method)(
            f"/api/v1{path}", body, content_type="application/json", headers={"Authorization": f"Bearer {self.token}"}
        )

    def get(self, path, **query):
        response = self.client.get(f"/api/v1{path}", query, headers={"Authorization": f"Bearer {self.token}"})
        assert response.status_code == 200, response.content
        return response.json()

    def rate(self, painting, rating, **more):
        response = self.send("put", f"/ratings/{getattr(painting, 'pk', painting)}", {"rating": rating, **more})
        assert response.status_code == 200, response.content

    def walk(self, slug="for-you", limit=100, cursor=""):
        """Every item from the cursor to the corridor's end."""
        page = self.get(f"/corridors/{slug}", limit=limit, cursor=cursor)
        return page["items"] + (self.walk(slug, limit, page["next"]) if page["next"] else [])

    def order(self, slug="for-you", **paging):
        return [item["id"] for item in self.walk(slug, **paging)]
