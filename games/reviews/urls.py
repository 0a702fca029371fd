from django.urls import path

from games.reviews.views import moment, progress, review

urlpatterns = [
    path("matches/<match_id>/review/", review.review_page, name="review"),
    path("matches/<match_id>/review/<int:move>/", moment.moment_page, name="review-moment"),
    path("coach/", progress.progress_page, name="coach"),
]
