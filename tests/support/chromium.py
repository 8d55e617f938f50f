"""Chromium, pointed at a name that is not a secure context, as on a LAN."""

import os
import shutil

HOST = "tilehall.test"
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PHONE_ON_SIDE = PHONE | {"viewport": {"width": 640, "height": 360}}


def find():
    """The system's Chromium, or None for the one that Playwright installs."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    """The headless shell is the same engine with no browser around it, and twice as quick."""
    shell = None if "CHROMIUM" in os.environ else shutil.which("chromium-headless-shell")
    rules = f"MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-quic"]
    return playwright.chromium.launch(executable_path=shell or find(), args=flags)


def send(page, game, *messages):
    """Send messages as the page's player, from a second socket, and await the answers."""
    return page.evaluate(
        """([game, messages]) => new Promise((resolve, reject) => {
            const socket = new WebSocket(`ws://${location.host}/ws/${game}`);
            socket.onerror = reject;
            socket.onopen = () =>
                messages.forEach((each, n) => socket.send(JSON.stringify({...each, seq: n + 1})));
            socket.onmessage = ({data}) => {
                const message = JSON.parse(data);
                if (message.type === "error") reject(new Error(data));
                if (message.ack === messages.length) { socket.close(); resolve(message); }
            };
        })""",
        [game, list(messages)],
    )


def keys(*codes):
    return [{"type": "key", "code": code} for code in codes]
