"""Measuring a page: what is cut off, what is covered or unseen, and what is too small to use."""

from tests.support.chromium import DESKTOP, PHONE
from tests.support.seen import WHY_UNSEEN

POINTERS = {"mouse": DESKTOP, "touch": PHONE}
UPRIGHT = [(320, 454), (320, 568), (360, 640), (390, 844), (600, 700), (768, 1024), (940, 960)]
SIDEWAYS = [(568, 270), (640, 360), (750, 342), (802, 293), (932, 430), (700, 600), (800, 541)]
DESKS = [(800, 680), (880, 700), (960, 940), (1100, 560), (1280, 720), (1920, 1080)]
SIZES = UPRIGHT + SIDEWAYS + DESKS
EXTREMES = [(320, 454), (568, 270), (802, 293), (1920, 1080)]

_MISFITS = """async (whyUnseen) => {
    // Boards are fitted in the frame after a resize. A page whose clock is held has waited already.
    if (document.querySelector(".gallery figure, #boards figure") && !window.realTimeout)
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const top = document.querySelector("dialog[open]") ?? document.body;
    const isShown = (part) => part.checkVisibility({visibilityProperty: true})
        && !part.closest(".unseen") && part.getBoundingClientRect().width > 1;
    const shown = (selector) => [...top.querySelectorAll(selector)].filter(isShown);
    const name = (part) => part.id || part.getAttribute("class") || part.dataset.action
        || `${part.tagName} ${part.textContent.trim().slice(0, 12)}`;
    const box = (part) => part.getBoundingClientRect();
    const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1
        && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    const spillsAcross = (a, b) => a.left < b.left - 1 || a.right > b.right + 1;
    const spills = (a, b) => spillsAcross(a, b) || a.top < b.top - 1 || a.bottom > b.bottom + 1;
    const scrolls = top !== document.body || !top.matches(".screen");
    const leaves = scrolls ? spillsAcross : spills;
    const {clientWidth, clientHeight, scrollWidth} = document.documentElement;
    const screen = new DOMRect(0, 0, clientWidth, clientHeight);
    const faults = new Set();
    const keepApart = (some, others) => {
        for (const a of some) for (const b of others)
            if (!a.contains(b) && !b.contains(a) && meet(box(a), box(b)))
                faults.add([name(a), name(b)].sort().join(" overlaps "));
    };

    const parts = shown(`#board, .stats > *, .tag, .tray, .pad button, .menu > *, .bar > *,
        .keys > *, .how-to, .field, .gallery:not([data-list]) figure,
        .card[data-aside], .transport > *, .headline > *,
        .invite > *, .room .links, .room-head > *, .room-body > *, .room-name, .room-buttons > *,
        .hall-game, .hall-rooms li, .filters > *, .computer > *, .tools > *, .review,
        .task`);
    const [cards, lobbies, notices] = ["#card", "#lobby", ".notices p"].map(shown);
    for (const part of [...parts, ...cards, ...lobbies, ...notices])
        if (leaves(box(part), screen)) faults.add(`${name(part)} is off the screen`);
    keepApart(parts, parts);
    keepApart(shown(".review > .graph"), shown(".review > *"));
    keepApart([...cards, ...lobbies], shown(".stats > *, .tag, .menu > *, .bar > *, .pad button"));
    keepApart(notices, [...notices, ...shown(".main-stat, #best-stat")]);
    for (const holder of shown("#card, #lobby, #task, #members li, #round-results li, #board .box"))
        if (holder.scrollHeight > holder.clientHeight + 1
            || holder.scrollWidth > holder.clientWidth + 1)
            faults.add(`${name(holder)} overflows`);
    if (scrollWidth > clientWidth) faults.add("the page scrolls sideways");

    // Names may end in an ellipsis; any other text must be whole, inside all that holds it.
    const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
    const range = new Range();
    while (texts.nextNode()) {
        const parent = texts.currentNode.parentElement;
        if (!texts.currentNode.data.trim() || !isShown(parent)
            || parent.closest("#board, .hall-art, #callout")) continue;
        // A thumbnail of a board is only a picture, and the card is meant to lie over things.
        const why = !parent.closest(".boxes") && whyUnseen(texts.currentNode);
        if (why && why !== "under card") faults.add(`the text of ${name(parent)} is ${why}`);
        if (parent.closest("bdi, .gallery")) continue;
        range.selectNode(texts.currentNode);
        for (let holder = parent; holder !== top.parentElement; holder = holder.parentElement)
            if (holder.getClientRects().length && spillsAcross(box(range), box(holder)))
                faults.add(`the text of ${name(parent)} is cut off`);
        if (parent.matches(".stats dd, .figure") && range.getClientRects().length > 1)
            faults.add(`${name(parent)} is broken over lines`);
    }

    // Only the card, a notice or the lobby may lie over a control, and those are checked above.
    for (const control of scrolls ? [] : shown("button:enabled, a, select")) {
        const {left, top, width, height} = box(control);
        const hit = document.elementFromPoint(left + width / 2, top + height / 2);
        if (hit && !control.contains(hit) && !hit.closest("#card, #lobby")
            && !control.closest("#members, .review"))
            faults.add(`${name(control)} is under ${name(hit)}`);
    }

    const least = {".pad button": [48, 48], "#seek": [150, 24], "#members bdi": [8, 8],
        "#round-results bdi": [8, 8], "#qr": [48, 48]};
    for (const [selector, [width, height]] of Object.entries(least))
        for (const part of shown(selector))
            if (box(part).width < width - 0.5 || box(part).height < height - 0.5)
                faults.add(`${name(part)} is small`);
    return [...faults];
}"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})


def misfits(page):
    return page.evaluate(f"({_MISFITS})({WHY_UNSEEN})")


def sweep(page, sizes=SIZES):
    """Each fault that the page has at any of the sizes, with those sizes."""
    faults = {}
    original = page.viewport_size
    for width, height in sizes:
        resize(page, width, height)
        for fault in misfits(page):
            faults.setdefault(fault, []).append(f"{width}x{height}")
    page.set_viewport_size(original)
    return faults
