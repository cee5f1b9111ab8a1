from django.urls import path

from corridors.iiif import views

urlpatterns = [
    path("paintings/<int:pk>/manifest.json", views.manifest, name="iiif-manifest"),
    path("corridors/<slug>/collection.json", views.collection, name="iiif-collection"),
    path("corridors/<slug>/part-<int:part>/collection.json", views.collection, name="iiif-collection"),
]
