"""What a page really paints."""

import base64

_DECODE = """async (png) => {
    const bytes = Uint8Array.from(atob(png), (char) => char.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const {data} = canvas.getImageData(0, 0, image.width, image.height);
    const linear = Array.from({length: 256}, (_, value) => (value / 255) ** 2.2);
    const lights = new Float32Array(data.length / 4).map((_, n) => 0.2126 * linear[data[4 * n]]
        + 0.7152 * linear[data[4 * n + 1]] + 0.0722 * linear[data[4 * n + 2]]);
    return {lights, side: Math.min(image.width, image.height), width: image.width,
        height: image.height};
}"""
_CONTRAST = f"""async ([pictures, least]) => {{
    const [one, other] = await Promise.all(pictures.map({_DECODE}));
    const ratios = one.lights.map((light, n) => (light + 0.05) / (other.lights[n] + 0.05))
        .map((ratio) => Math.max(ratio, 1 / ratio));
    return ratios.sort().at(-least);
}}"""
# The code is square, at the left of its box, and is read at the middle of each of its squares.
_SCAN = f"""async ([png, count]) => {{
    const {{lights, width, height, side}} = await ({_DECODE})(png);
    const middles = Array.from({{length: count}}, (_, n) => (n + 0.5) * side / count);
    return middles.map((y) => middles.map((x) =>
        lights[Math.floor(y + (height - side) / 2) * width + Math.floor(x)]));
}}"""
LEAST_PIXELS = 12
HIDE = "(part) => { part.style.opacity = part.style.opacity ? '' : '0'; }"


def _picture(page, box):
    return base64.b64encode(page.screenshot(clip=box)).decode()


def contrast(page, selector, toggle=HIDE):
    """How strongly the first match differs from what is there once it has been toggled."""
    part = page.locator(selector).first.element_handle()
    part.evaluate("(part) => part.scrollIntoView({block: 'nearest'})")
    box = part.bounding_box()
    # Outlines can lie just outside the box.
    box = {"x": box["x"] - 4, "y": box["y"] - 4} | {n: box[n] + 8 for n in ("width", "height")}
    pictures = []
    for _ in range(2):
        pictures.append(_picture(page, box))
        part.evaluate(toggle)
    return page.evaluate(_CONTRAST, [pictures, LEAST_PIXELS])


def scan(page, selector, count, margin):
    """A QR code's rows, with 1 for black, 0 for white and None for anything else."""
    box = page.locator(selector).bounding_box()
    rows = page.evaluate(_SCAN, [_picture(page, box), count + 2 * margin])
    # The outermost squares are left out, because the picture's corners are round.
    return [[1 if x < 0.1 else 0 if x > 0.8 else None for x in row[1:-1]] for row in rows[1:-1]]
