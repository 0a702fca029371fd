from django.urls import path

from clubs.views import pad_page

urlpatterns = [path("pad/", pad_page, name="pad")]
