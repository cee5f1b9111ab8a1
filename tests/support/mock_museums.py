"""The three museums' services as their documentation describes them, with made-up works."""

import json
import re

from tests.support.mock_site import CLOUDFLARE, IMPERVA, Reply, picture


class Chicago:
    def __init__(self, site):
        self.site, self.works = site, []
        self.url = f"{site.url}/api/v1"
        site.serve("/api/v1/artworks/search", self.search)
        site.serve("/iiif/2/*", self.image)

    def add(self, **fields):
        number = len(self.works) + 1
        work = {"id": number, "title": f"Work {number}", "image_id": f"i{number}", "is_public_domain": True}
        self.works.append(work | {"artwork_type_title": "Painting", "thumbnail": {"width": 3000}} | fields)

    def search(self, request):
        asked = json.loads(request.query["params"])
        limit, page = asked.get("limit", 10), asked.get("page", 1)
        if limit > 100 or limit * page > 1000:
            return Reply({"status": 403, "error": "Invalid number of results", "detail": "Too many."}, 403)
        if sum(request.at - each.at < 60 for each in self.site.asked("/api")) > 61:
            return Reply(status=429)
        found = [work for work in self.works if self.matches(work, asked["query"]) or work.get("stale_index")]
        # `q` ranks, and leaves nothing out.
        found.sort(key=lambda work: asked.get("q", "").lower() not in str(work).lower())
        return {
            "pagination": {"total": len(found), "limit": limit, "current_page": page},
            "data": [{key: work.get(key) for key in asked["fields"]} for work in found[(page - 1) * limit :][:limit]],
            "config": {"iiif_url": f"{self.site.url}/iiif/2"},
        }

    def matches(self, work, query):
        ((kind, terms),) = query.items()
        if kind == "bool":
            wanted = [self.matches(work, each) for each in terms.get("filter", []) + terms.get("must", [])]
            return all(wanted) and not any(self.matches(work, each) for each in terms.get("must_not", []))
        if kind == "multi_match":
            words = set(re.findall(r"\w+", terms["query"].lower()))
            indexed = re.findall(r"\w+", " ".join(str(work.get(field, "")) for field in terms["fields"]).lower())
            return bool(words.intersection(indexed)) if words else terms.get("zero_terms_query") == "all"
        ((field, value),) = terms.items()
        if kind == "exists":
            return work.get(value) is not None
        if kind == "range":
            return work.get(field) is not None and value["gte"] <= work[field] <= value["lte"]
        return work.get(field.removesuffix(".keyword")) == value

    def image(self, request):
        image, _, size = request.path.split("/")[3:6]
        work = next((work for work in self.works if work["image_id"] == image and not work.get("lost")), None)
        if "AIC-User-Agent" not in request.headers:
            return CLOUDFLARE
        if work is None:
            return Reply(status=404)
        return picture(request.path) if int(size.rstrip(",")) <= work["thumbnail"]["width"] else Reply(status=403)


class Cleveland:
    def __init__(self, site):
        self.site, self.works = site, []
        self.url = f"{site.url}/api"
        site.serve("/api/artworks/", self.search)
        site.serve("/cdn/*", lambda request: Reply(status=404) if "lost" in request.path else picture(request.path))

    def add(self, **fields):
        number = len(self.works) + 1
        images = {size: {"url": f"{self.site.url}/cdn/{number}_{size}.jpg"} for size in ("web", "print", "full")}
        work = {"id": number, "title": f"Work {number}", "type": "Painting", "share_license_status": "CC0"}
        self.works.append(work | {"images": images, "creators": []} | fields)

    def search(self, request):
        query = request.query
        skip, limit = int(query.get("skip", 0)), int(query.get("limit", 1000))
        if limit > 1000:
            return Reply({"detail": [{"msg": "limit is too large"}]}, 422)
        found = [
            work
            for work in self.works
            if work["type"] == query.get("type", work["type"])
            and (query.get("cc0") != "1" or work["share_license_status"] == "CC0")
            and query.get("q", "").lower() in work["title"].lower()
            and "orderby" not in query
        ]
        return {"info": {"total": len(found), "parameters": query}, "data": found[skip : skip + limit]}


class Met:
    def __init__(self, site):
        self.site, self.works = site, []
        self.url = f"{site.url}/api"
        site.serve("/api/v1/search", Reply({"message": "Retired.", "replacement": "/v1.1/search"}, 410))
        site.serve("/api/v1.1/search", self.search)
        site.serve("/api/v1/objects/*", self.work)
        site.serve("/images/*", lambda request: Reply(status=404) if "lost" in request.path else picture(request.path))

    def add(self, **fields):
        number = len(self.works) + 1
        work = {"objectID": number, "title": f"Work {number}", "isPublicDomain": True, "departmentId": "11"}
        self.works.append(work | {"primaryImage": f"{self.site.url}/images/{number}.jpg"} | fields)

    def search(self, request):
        query = request.query
        offset, limit = int(query.get("offset", 0)), int(query.get("limit", 100))
        if limit > 500 or offset + limit > 10_000:
            return Reply({"message": "Out of range."}, 400)
        found = [
            work["objectID"]
            for work in self.works
            if query.get("medium") == work.get("classification", "Paintings")
            and work["departmentId"] == query.get("departmentId", work["departmentId"])
            and query.get("q", "").lower() in work["title"].lower()
        ]
        return {"total": len(found), "objectIDs": found[offset : offset + limit] or None}

    def work(self, request):
        if sum(request.at - each.at < 10 for each in self.site.asked("/api")) > 30:
            return IMPERVA
        work = self.works[int(request.path.rpartition("/")[2]) - 1]
        return Reply({"message": "ObjectID not found"}, 404) if work.get("removed") else work
