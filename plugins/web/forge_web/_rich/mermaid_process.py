"""A program: Mermaid on standard input, SVG on standard output, and any fault as a line on standard error."""

import json
import sys
from contextlib import suppress

_MEMORY, _CPU_SECONDS, _MAX_SVG = 512 * 2**20, 15, 5 * 2**20
# Mermaid's own colours for charts are so pale that, turned dark, they all look alike.
_COLOURS = ["#f08a4b", "#5b9be0", "#3fb89c", "#ab80e0", "#d9b526", "#e673a3", "#8fb350", "#a39d96"]
_THEME = {f"pie{at}": colour for at, colour in enumerate(_COLOURS, 1)} | {
    "xyChart": {"plotColorPalette": ",".join(_COLOURS)}
}


def _coloured(source: str) -> str:
    if source.startswith(("pie", "xychart")) and "%%{" not in source:
        return f"{source}\n%%{{init: {json.dumps({'themeVariables': _THEME})}}}%%"
    return source


def main() -> None:
    with suppress(ImportError, ValueError, OSError):  # Not every system has these limits.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(
            resource.RLIMIT_CPU, (_CPU_SECONDS, _CPU_SECONDS)
        )  # In case the server dies first.
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    import mmdr

    try:
        svg = mmdr.render(_coloured(sys.stdin.buffer.read().decode())).svg().encode()
    except ValueError as error:
        fault = " ".join(str(error).split())
        sys.exit("It is too large or too tangled." if fault.startswith("resource limit") else fault)
    if len(svg) > _MAX_SVG:
        sys.exit("Its drawing is larger than 5 MiB.")
    sys.stdout.buffer.write(svg)


if __name__ == "__main__":
    main()
