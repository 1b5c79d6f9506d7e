"""JSON and XML from a stranger."""

import html
import json
import re
from itertools import accumulate
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from campaign.rules.refusal import RefusalError
from campaign.rules.words import printable
from material.rules.limits import DEEPEST, MOST_CELLS, at_line, at_most

_TOO_DEEP = f"That is nested more than {DEEPEST} deep, which is the limit."


def read_json(text: str) -> Any:
    at_most(text.count("{") + text.count("["), MOST_CELLS // 4, "parts")
    try:
        data = json.loads(text)
    except RecursionError:
        raise RefusalError(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise at_line(error.lineno, f"the JSON is broken at column {error.colno}. {error.msg}.") from None
    except ValueError:
        raise RefusalError("The JSON has a number that is far too long.") from None
    level = [data] if isinstance(data, dict | list) else []
    for _ in range(DEEPEST):
        level = [
            v
            for each in level
            for v in (each.values() if isinstance(each, dict) else each)
            if isinstance(v, dict | list)
        ]
    if level:
        raise RefusalError(_TOO_DEEP)
    return data


def read_xml(text: str) -> Element:
    at_most(text.count("<"), MOST_CELLS // 2, "tags")
    tags = re.findall(r"</|/>|<[A-Za-z_]", re.sub(r"<!\[CDATA\[.*?(?:\]\]>|\Z)", "", text, flags=re.S))
    if max(accumulate(-1 if "/" in tag else 1 for tag in tags), default=0) > DEEPEST:
        raise RefusalError(_TOO_DEEP)
    try:
        # It is text by now, whatever it declares; and XML 1.1 allows control characters that the parser does not.
        return fromstring(
            re.sub(r"\A\s*<\?xml[^>]*>|&#(?:x1?[0-9a-fA-F]|[12]?[0-9]|3[01]);", " ", text), forbid_dtd=True
        )
    except DefusedXmlException:
        raise RefusalError("That XML declares a document type or entities, which a map never does.") from None
    except ParseError as error:
        raise at_line(error.position[0], f"the XML is broken: {str(error).partition(':')[0]}.") from None


def without_tags(markup: str) -> str:
    spaced = re.sub(r"</?(?:p|br|div|li|h[1-6]|tr|td)\b[^<>]*>", " ", markup)
    text = html.unescape(re.sub(r"</?[A-Za-z!][^<>]*>", "", spaced))
    return " ".join(printable(text).encode(errors="replace").decode().split())
