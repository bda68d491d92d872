"""Renders a page that needs no other file, and in which all that users wrote is text."""

import base64
import io
from datetime import UTC, datetime

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from matplotlib.figure import Figure

import assets
from console import __version__
from console.review.plurals import counted


def render(template: str, **values: object) -> str:
    environment = Environment(
        loader=FileSystemLoader(assets.ROOT), autoescape=True, undefined=StrictUndefined
    )
    written = datetime.now(UTC).isoformat()
    return environment.get_template(template).render(
        version=__version__, written=written, counted=counted, **values
    )


def svg(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="svg", metadata={"Date": None})
    return embedded(image.getvalue(), "svg+xml")


def embedded(image: bytes, form: str) -> str:
    return f"data:image/{form};base64,{base64.b64encode(image).decode()}"
