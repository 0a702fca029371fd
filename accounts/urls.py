from django.urls import path

from accounts.pages import blocking

urlpatterns = [
    path("block/", blocking.block, name="block"),
    path("unblock/", blocking.unblock, name="unblock"),
]
