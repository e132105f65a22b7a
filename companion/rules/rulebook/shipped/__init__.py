"""The rulebooks that come with the app. `wording/shelf.py` says where each is from."""

import json
from importlib.resources import files
from typing import Any

SHIPPED: dict[str, dict[str, Any]] = {
    stem: json.loads(files(__name__).joinpath(f"{stem}.json").read_bytes())
    for stem in ("lora-100", "czech-lora", "nine-games")
}
