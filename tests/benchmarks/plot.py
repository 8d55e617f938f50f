"""The chart of latency against players, as SVG."""

import math

COLORS = ("#2457cc", "#12a0b8", "#142f70", "#116b54", "#6b6f82", "#d2691e", "#a238c2")
LEFT, RIGHT, TOP, BOTTOM = 60, 560, 20, 300


def latency_chart(curves, frame_ms):
    most = max(players for curve in curves.values() for players in curve)

    def x(players):
        return round(LEFT + (RIGHT - LEFT) * players / most)

    def y(ms):
        return round(BOTTOM - (BOTTOM - TOP) * (math.log10(min(max(ms, 0.1), 1000)) + 1) / 4)

    def text(at_x, at_y, words, anchor="middle", color="#20243b"):
        return f'<text x="{at_x}" y="{at_y}" text-anchor="{anchor}" fill="{color}">{words}</text>'

    parts = ['<rect width="800" height="350" fill="#fff"/>']
    for ms in (0.1, 1, 10, 100, 1000):
        parts += [f'<path d="M{LEFT} {y(ms)}H{RIGHT}" stroke="#ddd"/>']
        parts += [text(LEFT - 6, y(ms) + 4, f"{ms} ms", "end")]
    parts += [text(x(players), BOTTOM + 18, players) for players in range(0, most + 1, 500)]
    parts += [
        text((LEFT + RIGHT) // 2, BOTTOM + 40, "players, at five keys a second each"),
        f'<path d="M{LEFT} {y(frame_ms)}H{RIGHT}" stroke="#c22" stroke-dasharray="5 4"/>',
        text(LEFT + 4, y(frame_ms) - 5, "one frame", "start", "#c22"),
        text(RIGHT + 16, TOP + 10, "Key to snapshot, p99", "start"),
    ]
    for row, ((name, curve), color) in enumerate(zip(curves.items(), COLORS, strict=True)):
        points = " ".join(f"{x(players)},{y(ms)}" for players, ms in curve.items())
        parts += [f'<polyline points="{points}" fill="none" stroke="{color}" stroke-width="2.5"/>']
        parts += [
            f'<circle cx="{x(n)}" cy="{y(ms)}" r="3" fill="{color}"/>' for n, ms in curve.items()
        ]
        parts += [text(RIGHT + 16, TOP + 36 + 20 * row, name, "start", color)]
    opening = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 350" font-family="sans-serif"'
    )
    return "\n".join([f'{opening} font-size="13">', *parts, "</svg>\n"])
