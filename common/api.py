"""What the REST routes of all apps build on: a serializer, a route decorator and some fields."""

from collections.abc import Callable
from datetime import datetime
from functools import cache, wraps
from inspect import getdoc
from typing import Any

from django.http import HttpResponse
from django.utils.cache import get_conditional_response, set_response_etag
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from common.times import iso_time


# It has no docstring, since the OpenAPI document would show that for every subclass.
class Serializer(serializers.Serializer[Any]):
    @classmethod
    def read(cls, data: Any) -> dict[str, Any]:
        """Validate a request's data and return it, or raise ValidationError."""
        serializer = cls(data=data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    @classmethod
    def write(cls, instance: Any) -> dict[str, Any]:
        """Return the answer for an object, or for a dictionary of the fields' sources."""
        return _shared(cls).to_representation(instance)


@cache
def _shared(serializer: type[Serializer]) -> Serializer:
    """One instance for all answers: a new one copies its fields, which costs more than writing."""
    return serializer()


def route(
    method: str,
    answer: type[Serializer] | None,
    takes: type[Serializer] | None = None,
    status: int = 200,
    private: bool = False,
    **schema: Any,
) -> Callable[[Callable[..., Any]], Any]:
    """Make a function a route, whose serializers both describe it and do its reading and writing.

    It gets the request, then what `takes` has read from the query or the body, and then the
    path's arguments. It returns what `answer` is to write, None for a 204, or a whole Response. A
    GET needs a user only if `private`.
    """
    is_get = method == "GET"

    def decorate(function: Callable[..., Any]) -> Any:
        @wraps(function)
        def handle(request: Request, /, **in_path: Any) -> Response:
            given = [takes.read(request.query_params if is_get else request.data)] if takes else []
            if isinstance(result := function(request, *given, **in_path), Response):
                return result
            if result is None or answer is None:
                return Response(status=204)
            return Response(answer.write(result), status)

        taken = {"parameters": [takes] if takes else []} if is_get else {"request": takes}
        described = {"description": getdoc(function), "responses": {status: answer}, **taken}
        return _view({method: (handle, described | schema)}, private)

    return decorate


def on_one_path(*routes: Any, private: bool = False) -> Any:
    """Join routes of different methods into one view."""
    return _view({key: one for view in routes for key, one in view.methods.items()}, private)


def _view(methods: dict[str, tuple[Callable[..., Response], dict[str, Any]]], private: bool) -> Any:
    @wraps(next(iter(methods.values()))[0])
    def dispatch(request: Request, /, **in_path: Any) -> Response:
        method = "GET" if request.method == "HEAD" else str(request.method)
        response = methods[method][0](request, **in_path)
        return with_etag(request, response) if method == "GET" else response

    if private:
        permission_classes([IsAuthenticated])(dispatch)
    view: Any = api_view([*methods, "HEAD"] if "GET" in methods else [*methods])(dispatch)
    for method, (_, schema) in methods.items():
        view = extend_schema(methods=[method], **schema)(view)
    view.methods = methods
    return view


def with_etag(request: Request, response: Response) -> Response:
    """Give an answer its ETag, or make it a 304. Django's middleware does so for GET alone."""

    def tag(rendered: HttpResponse) -> HttpResponse | None:
        set_response_etag(rendered)
        return get_conditional_response(request, rendered.get("ETag"), response=rendered)

    response.add_post_render_callback(tag)
    return response


def integer_list(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


def string_list(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class BoundedListField(serializers.ListField):
    """A list in a request. It is measured first: `ListField` validates every item before that."""

    def __init__(self, *, max_length: int, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)
        self._most = max_length

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and len(data) > self._most:
            message = gettext("A list here can have at most %(count)d items.")
            raise serializers.ValidationError(message % {"count": self._most}, "max_length")
        return super().to_internal_value(data)


class StrictBooleanField(serializers.BooleanField):
    """JSON's true or false, and not "no" or 0."""

    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class StrictIntegerField(serializers.IntegerField):
    """A whole JSON number, and not "2" or 2.0."""

    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            self.fail("invalid")
        return data


class MillisecondField(serializers.DateTimeField):
    """Writes a datetime, or Unix seconds, to the millisecond."""

    def to_representation(self, value: datetime | float) -> Any:
        return iso_time(value.timestamp() if isinstance(value, datetime) else value)


class BlankAsNull(serializers.Field[Any, Any, Any, Any]):
    """A mixin for a text field, which writes an empty column as null."""

    def get_attribute(self, instance: Any) -> Any:
        return super().get_attribute(instance) or None


class OptionalTextField(BlankAsNull, serializers.CharField):
    pass
