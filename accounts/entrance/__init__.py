"""django-allauth, fitted to guests and to the look and words of the site."""
