"""A model as a file: NumPy's ``.npz``, with a JSON header and the weights as 16-bit floats."""

import io
import json
import zipfile
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from tarot import variants
from tarot._engine.options import as_stored
from tarot._support import files, json_data
from tarot.bots.learning.model import Model
from tarot.bots.learning.variant import Lexicon, learnable
from tarot.errors import FormatError

VERSION: Final = 2
MOST_BYTES: Final = 4 * 1024 * 1024

_MOST_WORDS: Final = 200
_NOT_WEIGHTS: Final = "this is not a file of weights, as tarot train writes"
_HEADER: Final = {
    "variant": str,
    "options": None,
    "words": tuple[str, ...],
    "contracts": tuple[str, ...],
    "equals_once": bool,
    "stakes": tuple[float, ...],
    "units": tuple[float, ...],
    "margins": tuple[float, ...],
    "seconds": float,
    "deals": int,
}
# Version 1 has leanings: a word's margin = -leaning, plus this for an announcement or a double.
_FIRST_CAUTION: Final = 0.4
_FIRST_HEADER: Final = {
    **{key: kind for key, kind in _HEADER.items() if key not in ("equals_once", "margins")},
    "leanings": tuple[float, ...],
    "cost_of_void": float,
}


def write(path: files.FilePath, model: Model) -> None:
    """Save *model*. The file is replaced in one step."""
    header = {
        "format": "tarot-weights",
        "version": VERSION,
        "variant": model.rules.name,
        "options": variants.options(model.rules),
        "words": model.lexicon.words,
        "contracts": model.lexicon.contracts,
        "equals_once": model.lexicon.equals_once,
        "stakes": model.stakes.tolist(),
        "units": model.units.tolist(),
        "margins": model.margins.tolist(),
        "seconds": round(model.seconds, 1),
        "deals": model.deals,
    }
    layers = [layer for network in model.networks.values() for layer in network.weights]
    np.savez_compressed(
        file := io.BytesIO(),
        header=np.frombuffer(json.dumps(header).encode(), np.uint8),
        weights=np.concatenate([layer.ravel() for layer in layers]).astype("<f2"),
    )
    files.write(path, file.getvalue())


def read(path: files.FilePath) -> Model:
    """Read what :func:`write` saved, or raise a :class:`~tarot.FormatError`."""
    with files.naming(path):
        return parse(files.read_bytes(path, MOST_BYTES, "file of weights"))


def parse(content: bytes) -> Model:
    """Return the model in the bytes of a file. Nothing in it is unpickled."""
    text, weights = _arrays(content)
    data = json_data.check_header(files.load_json(text), "weights", VERSION)
    first = data["version"] == 1
    kinds = _FIRST_HEADER if first else _HEADER
    json_data.read_object(data, "", ("format", "version", *kinds), optional=())
    header: dict[str, Any] = {
        k: json_data.from_data(kind, data[k], k) for k, kind in kinds.items() if kind
    }
    if max(len(header["words"]), len(header["contracts"])) > _MOST_WORDS:
        raise FormatError(f"too large: the limit is {_MOST_WORDS} words")
    lexicon = Lexicon(header["words"], header["contracts"], header.get("equals_once", False))
    with json_data.at("variant"):
        rules = variants.get(header["variant"])
        rules = variants.configure(rules, as_stored(type(rules), data["options"]))
        model = Model.new(learnable(rules, lexicon), np.random.default_rng(0))
    model.seconds, model.deals = header["seconds"], header["deals"]

    # Version 1 has no beliefs. Those of a new model find every layout equally likely.
    networks = [each for each in model.networks.values() if not (first and each is model.beliefs)]
    layers = [layer for network in networks for layer in network.weights]
    sizes = [layer.size for layer in layers]
    small = [model.stakes, model.units, model.margins]
    stored = [
        np.array(header[key]) for key in ("stakes", "units", "leanings" if first else "margins")
    ]
    if [each.shape for each in (weights, *stored)] != [(sum(sizes),), *(a.shape for a in small)]:
        raise FormatError(f"these weights do not fit the networks of {rules.name}")
    if not np.isfinite(weights).all() or not all((abs(each) < 1e9).all() for each in stored):
        raise FormatError("some weights are not finite numbers")
    stored += np.split(weights, np.cumsum(sizes)[:-1])
    for array, values in zip(small + layers, stored, strict=True):
        array[:] = values.reshape(array.shape)
    if first:
        model.margins *= -1
        model.margins[lexicon.wagers] += _FIRST_CAUTION
    return model


def _arrays(content: bytes) -> tuple[str, NDArray[np.float16]]:
    with files.refusing_damage(lambda _: _NOT_WEIGHTS):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        files.check_size(unpacked, MOST_BYTES, "file of weights")
        try:
            with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
                header, weights = arrays["header"], arrays["weights"]
        except MemoryError as error:  # The file is small, so an array has lied about its shape.
            raise FormatError(_NOT_WEIGHTS) from error
        return header.tobytes().decode(), weights.astype("<f2", casting="no")
