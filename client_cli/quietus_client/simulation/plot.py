"""Draws a report's rates and their intervals as SVG."""

from html import escape

from quietus_client.simulation.report import Summary, heading, shares
from quietus_client.text import safe

_WIDTH, _LEFT, _SPAN, _TOP, _ROW = 720, 190, 440, 70, 28
_COLOURS = ("#4e8fd0", "#e0913a")


def draw_plot(report: Summary) -> str:
    bars, y = [], _TOP
    for summary, colour in zip((report, report.get("against")), _COLOURS, strict=True):
        if summary:
            bars.append(_text(16, y + 18, summary["bot"], 'font-weight="bold"'))
            for label, share in shares(summary):
                y += _ROW
                bars += _bar(y, label, share, colour)
            y += _ROW + 8
    title = heading(report)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{y + 36}" '
            f'viewBox="0 0 {_WIDTH} {y + 36}" font-family="sans-serif" font-size="14" role="img">',
            f"<title>{escape(safe(title))}</title>",
            '<rect width="100%" height="100%" fill="white"/>',
            _text(16, 30, title, 'font-size="18" font-weight="bold"'),
            _text(16, 52, "Share of games, with 95% Wilson intervals", 'fill="#555"'),
            *(part for step in range(5) for part in _gridline(step / 4, y)),
            *bars,
            "</svg>\n",
        ]
    )


def _x(rate: float) -> float:
    return round(_LEFT + _SPAN * rate, 1)


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(safe(text))}</text>'


def _gridline(rate: float, bottom: int) -> list[str]:
    return [
        f'<path d="M{_x(rate)} {_TOP + _ROW}V{bottom}" stroke="#ddd"/>',
        _text(_x(rate), bottom + 18, f"{rate:.0%}", 'text-anchor="middle" fill="#555"'),
    ]


def _bar(y: int, label: str, share: Summary, colour: str) -> list[str]:
    low, high = map(_x, share["interval"])
    return [
        _text(_LEFT - 10, y + 18, label[:24], 'text-anchor="end"'),
        f'<rect x="{_LEFT}" y="{y + 3}" width="{_SPAN * share["rate"]:.1f}" height="20" '
        f'fill="{colour}" opacity="{0.55 if label.startswith("lost:") else 1}"/>',
        f'<path d="M{low} {y + 8}v10m0 -5H{high}m0 -5v10" stroke="#222" fill="none"/>',
        _text(high + 8, y + 18, f"{share['rate']:.1%}"),
    ]
