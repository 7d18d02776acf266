"""Latency against concurrent chats, as an SVG."""

import math

from bench.comparison import SWEEP, Figures

_COLOURS = {"model alone": "#8a8f98", "Chainlit": "#d9822b", "Pydantic AI": "#a2499b", "chat-agent": "#1668dc"}
_PANELS = {"first_text_p95_ms": "First text, p95 (ms, log scale)", "turn_s": "Whole turn, median (s)"}
_WIDTH, _HEIGHT, _MARGIN = 330, 230, 55


def plot(results: dict[str, dict[int, Figures]]) -> str:
    results = {name: by_chats for name, by_chats in results.items() if name in _COLOURS}
    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for number, key in enumerate(_PANELS):
        parts.append(
            f'<g transform="translate({_MARGIN + number * (_WIDTH + _MARGIN + 15)} 40)">{_panel(results, key)}</g>'
        )
    for number, name in enumerate(results):
        parts.append(f'<text x="{_MARGIN + number * 130}" y="335" fill="{_COLOURS[name]}">● {name}</text>')
    size = f"0 0 {2 * (_WIDTH + _MARGIN) + 45} 350"
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{size}" font-family="sans-serif" font-size="13">'
    return f"{opening}{''.join(parts)}</svg>\n"


def _panel(results: dict[str, dict[int, Figures]], key: str) -> str:
    highest = max(figures[key] for by_chats in results.values() for figures in by_chats.values())
    if logarithmic := key.endswith("_ms"):
        ticks = [10**power for power in range(math.ceil(math.log10(highest)) + 1)]
    else:
        ticks = [math.ceil(highest / 4) * step for step in range(5)]

    def x(chats: int) -> int:
        return round(_WIDTH * chats / SWEEP[-1])

    def y(value: float) -> int:
        return round(_HEIGHT * (1 - (math.log(max(value, 1), ticks[-1]) if logarithmic else value / ticks[-1])))

    parts = [f'<text y="-16" font-weight="bold">{_PANELS[key]}</text>']
    for tick in ticks:
        parts.append(
            f'<path d="M0 {y(tick)}H{_WIDTH}" stroke="#ddd"/>'
            f'<text x="-8" y="{y(tick) + 4}" text-anchor="end">{tick}</text>'
        )
    parts += [f'<text x="{x(chats)}" y="{_HEIGHT + 18}" text-anchor="middle">{chats}</text>' for chats in SWEEP]
    parts.append(f'<text x="{_WIDTH // 2}" y="{_HEIGHT + 36}" text-anchor="middle">chats at once</text>')
    for name, by_chats in results.items():
        points = " ".join(f"{x(chats)},{y(figures[key])}" for chats, figures in by_chats.items())
        parts.append(f'<polyline points="{points}" fill="none" stroke="{_COLOURS[name]}" stroke-width="2.5"/>')
    return "".join(parts)
