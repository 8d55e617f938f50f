// Plays against one server on loopback for a fixed time. Prints "begin", then its figures as JSON.
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { CLIENTS, socket } from "./clients.mjs";

const { kind, port, players = 0, seconds, ...extras } = JSON.parse(process.argv[2]);
const KEY_MS = 200;
const WARM_UP_MS = 2000;
const KEYS = kind.startsWith("marathon") ? [37, 39, 38, 37, 39, 40, 90, 32] : [37, 38, 39, 40];
const pick = (choices) => choices[Math.floor(Math.random() * choices.length)];
const fresh = () => ({ messages: 0, rooms: 0, bytes: 0, waits: [], lateness: [], errors: 0 });
let tally = fresh();
const unanswered = new Set();

/** Keys go out by the clock, answered or not, so a slow server cannot slow its own load. */
async function player(join = CLIENTS[kind], keys = KEYS, onMessage = () => {}) {
  const pending = [];
  let [seq, finished] = [0, false];
  const { send, link } = await join(port, (message) => {
    tally.messages++;
    if (message.type === "error") tally.errors++;
    if (message.type === "snapshot") finished = message.finished;
    while (pending.length && pending[0].seq <= message.ack) {
      tally.waits.push(performance.now() - pending[0].at);
      unanswered.delete(pending.shift());
    }
    onMessage(message);
  });
  let timer = setTimeout(() => {
    timer = setInterval(() => {
      pending.push({ seq: ++seq, at: performance.now() });
      unanswered.add(pending.at(-1));
      send({ type: "key", code: finished ? 13 : pick(keys), seq });
    }, KEY_MS);
  }, Math.random() * KEY_MS);
  const leave = () => {
    clearInterval(timer);
    for (const key of pending) unanswered.delete(key);
    link.close();
  };
  return { send, leave, link };
}

/** A game that nobody touches: its nth step is due n seconds after it was asked for. */
async function gravityProbe() {
  let [startedAt, steps] = [0, 0];
  const { send } = await socket(port, "tetris", () => {
    if (steps) tally.lateness.push(performance.now() - startedAt - steps * 1000);
    else startedAt = performance.now();
    steps++;
  });
  send({ type: "new", mode: "classic" });
}

async function versus(seats, watchers) {
  // Parsing every player's room message on one core would be counted as the server's delay.
  const read = (data) =>
    room?.phase === "playing" && data.includes('"phase":"playing"') ? {} : JSON.parse(data);
  const tetris = (_, heard) => socket(port, "tetris", heard, read);
  const members = [];
  let room = extras.room && { code: extras.room, players: [] };
  for (let seat = 0; seat < seats; seat++) {
    const onMessage = (message) => {
      if (message.type !== "room") return;
      room = message;
      if (room.phase === "finished" && !room.players[room.you].ready) {
        members[seat].send({ type: "ready" });
      }
    };
    members.push(await player(tetris, [37, 39, 38, 37, 39, 90, 40], onMessage));
    members[seat].send(room ? { type: "join", room: room.code } : { type: "host" });
    while (!(room?.players.length > seat)) await sleep(10);
  }
  for (let number = 0; number < watchers; number++) {
    const watcher = await tetris(port, () => number || tally.rooms++);
    watcher.send({ type: "watch", room: room.code });
  }
  members.at(-1).link.on("message", (data) => {
    tally.bytes += data.length;
  });
  for (const member of members) member.send({ type: "ready" });
  while (room.phase !== "playing") await sleep(10);
}

async function comeAndGo(stayMs) {
  for (;;) {
    const { leave } = await player(CLIENTS[pick(["2048", "marathon"])], [37, 38, 39, 40, 32]);
    await sleep(stayMs * (0.5 + Math.random()));
    leave();
  }
}

/** Sends as fast as the socket takes it, and comes back whenever it is closed. */
async function flood(send) {
  for (;;) {
    const { link } = await socket(port, "2048", () => {});
    link.on("error", () => {});
    while (link.readyState === link.OPEN) {
      for (let count = 0; count < 500 && link.bufferedAmount < 1e6; count++) send(link);
      await sleep(5);
    }
  }
}

async function badNeighbours() {
  flood((link) => link.send('{"type":"key","code":37}'));
  flood((link) => link.pong());
  const deaf = await socket(port, "2048", () => {});
  deaf.link.on("error", () => {}).pause();
  setInterval(() => deaf.send({ type: "new", size: 8 }), 6);
  for (let count = 0; count < 500; count++) {
    await socket(port, "2048", () => {});
    await once(
      connect(port, "127.0.0.1").on("error", () => {}),
      "connect",
    );
  }
  for (let count = 0; count < 20; count++) {
    (async () => {
      for (;;) await (await fetch(`http://127.0.0.1:${port}/tetris`)).text();
    })();
  }
}

for (let joined = 0; joined < players; joined += 25) {
  await Promise.all(Array.from({ length: Math.min(25, players - joined) }, () => player()));
}
if (extras.versus) await versus(extras.versus, extras.watchers);
if (extras.neighbours) await badNeighbours();
for (let count = 0; count < (extras.visitors ?? 0); count++) comeAndGo(20000);
for (let count = 0; count < (extras.probes ?? 0); count++)
  await gravityProbe().then(() => sleep(45));
await sleep(WARM_UP_MS);

tally = fresh();
const usedBefore = process.cpuUsage();
console.log("begin");
await sleep(seconds * 1000);
for (const { at } of unanswered) tally.waits.push(performance.now() - at);
const { user, system } = process.cpuUsage(usedBefore);
const waits = Float64Array.from(tally.waits).sort();
const [p50, p99] = [0.5, 0.99].map((share) => waits[Math.floor(waits.length * share)]);
const figures = { ...tally, waits: undefined, p50, p99, own_cpu: (user + system) / 1e6 / seconds };
process.stdout.write(`${JSON.stringify(figures)}\n`, () => process.exit());
