"""Whether text can really be seen. Being in the page, and having a box, is not enough."""

import re
import time
from functools import partial

from playwright.sync_api import Expect, Locator

PATIENCE_MS = 30_000

# Gives the reason that a text node cannot be seen, or nothing if it can.
WHY_UNSEEN = """(text) => {
    const parent = text.parentElement;
    const range = new Range();
    range.selectNodeContents(text);
    const style = getComputedStyle(parent);
    if (!range.getClientRects().length || style.visibility !== "visible") return "hidden";
    if (/^rgba.*, 0\\)$/.test(style.color)) return "clear";
    let {left, top, right, bottom} = range.getBoundingClientRect();
    if (right - left < 1 || bottom - top < 3) return "tiny";

    let opacity = 1;
    let [scrollsAcross, scrollsDown, isFixed] = [false, false, false];
    for (let holder = parent; holder && !isFixed; holder = holder.parentElement) {
        const style = getComputedStyle(holder);
        // What is fading in or out is seen at some time.
        const fades = style.opacity < 1 && holder.getAnimations().some(({effect}) =>
            effect.getKeyframes().some((frame) => frame.opacity > 0));
        if (!fades) opacity *= style.opacity;
        if (opacity < 0.2) return "clear";
        // Whatever can be scrolled to can be seen.
        scrollsAcross ||= style.overflowX === "auto" && holder.scrollWidth > holder.clientWidth;
        scrollsDown ||= style.overflowY === "auto" && holder.scrollHeight > holder.clientHeight;
        const box = holder.getBoundingClientRect();
        const clips = /paint|strict/.test(style.contain);
        if (!scrollsAcross && (clips || style.overflowX !== "visible"))
            [left, right] = [Math.max(left, box.left), Math.min(right, box.right)];
        if (!scrollsDown && (clips || style.overflowY !== "visible"))
            [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
        if (right - left < 1.5 || bottom - top < 3) return "clipped";
        isFixed = style.position === "fixed";
    }
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    if (scrollsAcross || scrollsDown) return;
    if (x < 0 || x > innerWidth || (isFixed && (y < 0 || y > innerHeight))) return "off the screen";

    // A dialog or a notice is there to lie over the page, and goes away again.
    const stack = document.elementsFromPoint(x, y);
    const over = stack.slice(0, Math.max(0, stack.indexOf(parent)));
    const cover = over.find((part) => !parent.contains(part) && !part.contains(parent)
        && !part.closest("dialog, .notices")
        && getComputedStyle(part).backgroundColor.startsWith("rgb("));
    if (cover) return `under ${(cover.closest("[id]") ?? cover).id}`;
}"""

# Speech is for the ear, and a callout may have faded before a test can look.
_READ = f"""(parts) => parts.map((part) => {{
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    const pieces = [];
    while (texts.nextNode()) {{
        const text = texts.currentNode;
        const isExcused = !text.data.trim() || part.closest(".unseen, #callout");
        pieces.push([text.data, isExcused ? null : ({WHY_UNSEEN})(text) ?? null]);
    }}
    return pieces;
}})"""


def _holds(texts, wanted):
    if isinstance(wanted, re.Pattern):
        return any(wanted.search(text) for text in texts)
    return any("".join(wanted.split()) in "".join(text.split()) for text in texts)


def _unseen(parts, expected):
    """The pieces that cannot be seen, with the reasons, if an expected text depends on them."""
    whole = ["".join(text for text, _ in part) for part in parts]
    seen = ["".join(text for text, why in part if not why) for part in parts]
    wanted = expected if isinstance(expected, list | tuple) else [expected]
    # A text that has changed since it was found, as a countdown's does, is past judging.
    if any(_holds(whole, each) and not _holds(seen, each) for each in wanted):
        return [f"{text!r} is {why}" for part in parts for text, why in part if why]
    return []


def _assert_seen(assertion, locator, expected, **options):
    __tracebackhide__ = True
    assertion(expected, **options)
    deadline = time.monotonic() + options.get("timeout", PATIENCE_MS) / 1000
    while faults := _unseen(locator.evaluate_all(_READ), expected):
        assert time.monotonic() < deadline, f"nobody can see it: {', '.join(faults)}"
        time.sleep(0.02)


def read_only_what_is_seen():
    """Have `expect(locator)` find a text only once it can be seen. Left alone, it reads any."""
    plain = Expect.__call__

    def expect(self, actual, *arguments, **options):
        assertions = plain(self, actual, *arguments, **options)
        if isinstance(actual, Locator):
            for name in ("to_have_text", "to_contain_text"):
                setattr(assertions, name, partial(_assert_seen, getattr(assertions, name), actual))
        return assertions

    Expect.__call__ = expect
