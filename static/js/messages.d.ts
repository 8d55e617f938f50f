// Generated from the server's structs by `python -m tests.support.page_types`.

declare namespace FromServer {
  interface Snapshot {
    type: "snapshot";
    game: string;
    mode: string;
    status: "ready" | "playing" | "won" | "over" | "paused";
    finished: boolean;
    ranked: boolean;
    score: number;
    best: number;
    best_ms?: number | null;
    ms?: number;
    replay?: string;
    seed?: string;
    record?: boolean;
    figures: Array<string>;
    kind?: string;
    assisted?: boolean;
    hinted?: boolean;
    withdrawn?: "left" | "away" | "idle";
    earlier_best?: number;
    daily?: Daily;
    challenge?: Challenge | null;
    duel?: Duel | null;
    rivals?: Array<RivalRow>;
    splits?: Array<Split>;
    stats?: Stats;
    exercise?: Exercise;
  }
  interface Room {
    type: "room";
    code: string;
    game: string;
    mode: string;
    phase: "waiting" | "countdown" | "playing" | "finished";
    rounds: number;
    host: number | null;
    watchers: number;
    players: Array<MemberRow & BoardView>;
    next_mode: string;
    mix: boolean;
    teams: boolean;
    balance: boolean;
    listed: boolean;
    locked: boolean;
    manual: boolean;
    series: SeriesState | null;
    result: RoundResult | null;
    verdict: Verdict | null;
    series_verdict: Verdict | null;
    can_start: boolean;
    against_computer: boolean;
    table: Array<Line>;
    events: Array<Event>;
    removed: Array<Removed>;
    goal_ms?: number | null;
    starts_in?: number;
    ms?: number;
    replay?: string | null;
  }
  interface Left {
    type: "left";
    code: string;
    reason: "asked" | "away" | "idle" | "closed" | "removed";
  }
  interface Moved {
    type: "moved";
    game: string;
    code: string;
  }
  interface SignedOut {
    type: "signed_out";
    reason: "signed_out" | "erased" | "removed";
  }
  interface HasNews {
    type: "news";
  }
  interface Missed {
    type: "missed";
    rating: number;
    change: number;
    is_first_rating: boolean;
  }
  interface Hint {
    type: "hint";
    keys: Array<number>;
    cells?: Array<[number, number]>;
  }
  interface Frame {
    type: "frame";
    ms: number;
    inputs: number;
    players: Array<ReplaySeat & BoardView>;
  }
  interface Error {
    type: "error";
    code: string;
    message: string;
    game?: string;
    mode?: string;
    saved?: SavedGame & BoardView;
  }
  interface Pong {
    type: "pong";
  }
  interface Busy {
    type: "busy";
  }
  interface You {
    you: number | null;
  }
  interface Report {
    accuracy: number;
    moves: Array<Judgement>;
    moments: Array<number>;
    summary: Array<Remark>;
    notes: Array<Remark>;
    rough: boolean;
    stats?: Stats;
    round?: RoundStory;
    version: number;
  }
  interface ModernPublicView {
    board: Array<string>;
    piece: Falling | null;
    lines: number;
    garbage: number;
  }
  interface ModernView {
    board: Array<string>;
    piece: Falling | null;
    lines: number;
    next: Array<Dealt>;
    pieces: number;
    clear: Cleared | null;
    garbage: number;
    ghost: Array<[number, number]>;
    above: Array<string>;
    hold: Dealt | null;
    can_hold: boolean;
    level: number;
    goal_lines: number | null;
    goal_ms: number | null;
    combo: number;
    back_to_backs: number;
    later?: string;
    finesse?: FinesseFault;
  }
  interface NoBoard {
    board: [];
  }
  interface Placement {
    cells: Array<[number, number]>;
    ghost: Array<[number, number]>;
  }
  interface Slid {
    board: Array<Array<number>>;
    slides: Array<[number, number]>;
    merged: Array<number>;
  }
  interface TetrisPublicView {
    board: Array<string>;
    piece: Falling | null;
    lines: number;
  }
  interface TetrisView {
    board: Array<string>;
    piece: Falling | null;
    lines: number;
    next: Array<Dealt>;
    pieces: number;
    clear: Cleared | null;
  }
  interface Twenty48View {
    size: number;
    board: Array<Array<number>>;
    moves: number;
    motion: Motion | null;
  }
  interface Daily {
    day: string;
    is_past: boolean;
    par: number | null;
  }
  interface Challenge {
    replay: string;
    name: string;
    score: number;
    ms: number;
    turns: number;
    won: boolean;
    progress: number;
    had_help: boolean;
    verdict: "won" | "lost" | "tied" | null;
  }
  interface Duel {
    id: string;
    name: string;
    handle: string;
    is_first: boolean;
    is_attempt: boolean;
    turn: "you" | "them" | null;
    verdict: "won" | "lost" | "tied" | null;
    results: Array<Performance>;
  }
  interface RivalRow {
    place: number | null;
    name: string;
    you: boolean;
    value: number;
    solved_in: number | null;
  }
  interface Split {
    lines: number;
    ms: number;
    best_ms: number | null;
  }
  interface Stats {
    pieces_per_second: number;
    keys_per_piece: number;
    attack_per_minute: number;
    finesse_faults: number | null;
    clears: Record<string, number>;
  }
  interface Exercise {
    id: string;
    source: "lesson" | "tactic" | "mistake" | "review" | "drill" | "guide";
    goal: string;
    amount: number;
    rules: Array<string>;
    outline: Array<string>;
    turns_left: number;
    shown: boolean;
    rating: number | null;
    own_rating: number | null;
    is_first_rating: boolean;
    change: number | null;
    stake: number | null;
    is_begun: boolean;
    theme: string | null;
    tries: number;
    successes: number;
    fade: number;
    shuffled: string | null;
    verdict: "solved" | "failed" | null;
    failure: string | null;
  }
  interface MemberRow {
    name: string;
    status: "ready" | "playing" | "won" | "over";
    score: number;
    place: number | null;
    id: number;
    standing: number | null;
    ready: boolean;
    away: boolean;
    left: boolean;
    in_round: boolean;
    seat: number | null;
    attack: number;
    wins: number;
    bot: number | null;
    look: number;
    team: number | null;
    points: number;
    shield: number;
    sitting_out: boolean;
    figures: Figures | null;
    series_wins: number;
    side: number | null;
    starting: boolean;
    rating: number | null;
    follows_host: boolean;
    leading: boolean;
    leaving: boolean;
    withdrawn: "left" | "away" | "idle" | null;
  }
  interface SeriesState {
    rounds: number;
    played: number;
    over: boolean;
  }
  interface RoundResult {
    game: string;
    mode: string;
    replay: string;
    lines: Array<Line>;
    decided_by: string | null;
    superseded: boolean;
    unrated: "handicap" | "chosen_board" | "uneven_teams" | "no_opponent" | "restart" | null;
  }
  interface Verdict {
    kind: "member" | "team" | "tie";
    winners: Array<number>;
    team: number | null;
  }
  interface Line {
    id: number;
    name: string;
    look: number;
    bot: number | null;
    team: number | null;
    place: number;
    points: number;
    figures: Figures;
    seat: number | null;
    rating: RatingChange | null;
    withdrawn: "left" | "away" | "idle" | null;
  }
  interface Event {
    number: number;
    ms: number;
    kind: "attack" | "out" | "finish";
    seat: number;
    by: number | null;
    rows: number;
  }
  interface Removed {
    id: number;
    name: string;
  }
  interface ReplaySeat {
    name: string;
    status: "ready" | "playing" | "won" | "over";
    score: number;
    place: number | null;
    figures: Array<[string, number]>;
  }
  interface SavedGame {
    id: string;
    score: number;
    finished: boolean;
    ranked: boolean;
  }
  interface Judgement {
    loss: number;
    grade: "best" | "good" | "inaccuracy" | "mistake" | "blunder";
    outlook: number;
    cost: number;
    reason: string | null;
    number: number;
    undone: boolean;
    inputs: number;
    ms: number;
    exercise?: string;
  }
  interface JudgedPiece {
    loss: number;
    grade: "best" | "good" | "inaccuracy" | "mistake" | "blunder";
    outlook: number;
    cost: number;
    reason: string | null;
    number: number;
    undone: boolean;
    inputs: number;
    ms: number;
    exercise?: string;
    kind: string;
    cells: Array<[number, number]>;
    best_kind: string;
    best_cells: Array<[number, number]>;
    presses: number | null;
    least_presses: number | null;
    least_keys: Array<number> | null;
    holes: [number, number];
    garbage_cleared: number;
    blame: "holes" | "digging" | null;
    rows_lost: number;
    hold_gain: number;
    sequel?: Array<LaterPiece>;
    paid_off?: number;
  }
  interface JudgedSlide {
    loss: number;
    grade: "best" | "good" | "inaccuracy" | "mistake" | "blunder";
    outlook: number;
    cost: number;
    reason: string | null;
    number: number;
    undone: boolean;
    inputs: number;
    ms: number;
    exercise?: string;
    code: number;
    best: number;
    values: Record<number, number>;
    ahead: number;
    doubt: number;
    home: number | null;
    evidence?: Evidence;
    unlucky: boolean;
    board?: Array<Array<number>>;
    best_board?: Array<Array<number>>;
  }
  interface Remark {
    kind: string;
    figures: Record<string, number>;
    reason: string | null;
    move: number | null;
  }
  interface RoundStory {
    rival: number;
    heights: Array<[number, number]>;
    rival_heights: Array<[number, number]>;
    attacks: Array<Attack>;
    verdict: Remark;
  }
  interface Falling {
    kind: string;
    color: string;
    cells: Array<[number, number]>;
  }
  interface Dealt {
    kind: string;
    color: string;
  }
  interface Cleared {
    piece: number;
    rows: Array<number>;
  }
  interface ModernCleared {
    piece: number;
    rows: Array<number>;
    spin: "mini" | "full" | null;
    back_to_back: boolean;
    combo: number;
    perfect: boolean;
  }
  interface FinesseFault {
    presses: number;
    keys: Array<number>;
  }
  interface Motion {
    slides: Array<[number, number]>;
    merged: Array<number>;
    added: number | null;
  }
  interface Performance {
    won: boolean;
    score: number;
    ms: number;
    turns: number;
    progress: number;
  }
  interface Figures {
    ms?: number;
    knockouts?: number;
    top_outs?: number;
    sent?: number;
    lines?: number;
    pace?: number;
    score?: number;
    top_tile?: number;
    moves?: number;
  }
  interface RatingChange {
    rating: number;
    change: number;
    uncertain: boolean;
  }
  interface LaterPiece {
    kind: string;
    cells: Array<[number, number]>;
  }
  interface Evidence {
    runs: number;
    slides: number;
    is_fatal: boolean;
    own: number;
    better: number;
  }
  interface Attack {
    ms: number;
    rows: number;
    is_sent: boolean;
  }
}

declare namespace FromRoute {
  interface Problem {
    error: string;
    code?: string;
  }
  interface Done {
    done: string;
  }
  interface Health {
    status: "ok" | "cannot save";
    assets: string;
  }
  interface GuestKey {
    key: string | null;
  }
  interface Name {
    name: string;
  }
  interface Renamed {
    name: string;
    hasNamesake: boolean;
  }
  interface CodeOwner {
    name: string;
    local: number | null;
  }
  interface Knock {
    news: Array<News>;
    name: string | null;
    duel: DuelNews | null;
  }
  interface CodeLink {
    code: string;
    url: string;
    qr: Array<string> | null;
  }
  interface PairingOffer {
    code: string;
    url: string;
    qr: Array<string> | null;
    devices: number;
  }
  interface DeviceCount {
    count: number;
  }
  interface Rooms {
    rooms: Array<RoomListing>;
  }
  interface HighScore {
    best?: number;
    best_ms?: number | null;
  }
  interface Me {
    name: string;
    streak: number;
    games: Array<HistoryRow>;
    next: number | null;
    tactics: Record<string, Tactics | null>;
    ratings: Record<string, RoundsRating | null>;
    rivals: Array<RivalRecord>;
    handle: string | null;
    duels: Array<DuelRow>;
  }
  interface People {
    people: Array<Person>;
    free: Array<number>;
  }
  interface Month {
    month: string;
    lines: Array<MonthRow>;
  }
  interface Lessons {
    lessons: Array<Lesson>;
    themes: Array<Theme>;
    drills: Array<Drill>;
  }
  interface Task {
    exercise: string;
  }
  interface Position {
    [option: string]: unknown;
    text: string;
    page: Page | null;
  }
  interface Fumen {
    fumen: string;
  }
  interface Scores {
    scores: Array<ScoreRow>;
    par?: number | null;
  }
  interface Places {
    ever: Place | null;
    day: Place | null;
    players: number;
    streak: number;
    isNamed: boolean;
  }
  interface Progress {
    progress: number;
  }
  interface Posted {
    id: string;
  }
  interface News {
    kind: "secret_used" | "link_used" | "name_reset";
    subject: string;
  }
  interface DuelNews {
    id: string;
    name: string;
    is_verdict: boolean;
    at: number;
  }
  interface RoomListing {
    code: string;
    game: string;
    mode: string;
    phase: "waiting" | "countdown" | "playing" | "finished";
    players: number;
    bots: number;
    locked: boolean;
    host: string | null;
  }
  interface HistoryRow {
    game: string;
    mode: string;
    size: number | null;
    score: number;
    ms: number;
    turns: number | null;
    ranked: boolean;
    won: boolean;
    place: number | null;
    players: number;
    replay: string | null;
    at: number | null;
    accuracy: number | null;
  }
  interface Tactics {
    rating: number;
    tried: number;
  }
  interface RoundsRating {
    rating: number;
    rounds: number;
  }
  interface RivalRecord {
    handle: string;
    name: string;
    won: number;
    lost: number;
    tied: number;
  }
  interface DuelRow {
    id: string;
    game: string;
    name: string;
    turn: "you" | "them" | null;
    verdict: "won" | "lost" | "tied" | null;
  }
  interface Person {
    local: number;
    name: string;
    controls: Controls;
    stored: boolean;
  }
  interface MonthRow {
    name: string;
    points: number;
  }
  interface Lesson {
    id: string;
    game: string;
    name: string;
    exercises: Array<LessonExercise>;
  }
  interface Theme {
    id: string;
    game: string;
    name: string;
  }
  interface Drill {
    id: string;
    game: string;
    name: string;
    text: string;
    mirror_of: string | null;
  }
  interface Page {
    text: string;
    number: number;
    count: number;
    breaks_off: boolean;
    board: Array<string>;
    kind: string;
    cells: Array<[number, number]>;
    comment: string;
    has_task: boolean;
  }
  interface ScoreRow {
    name: string;
    score: number;
    ms: number;
    replay: string | null;
    at: number;
    turns?: number;
    won?: boolean;
  }
  interface Place {
    place: number | null;
    replay: string | null;
  }
  interface Controls {
    delay?: number;
    repeat?: number;
    softDrop?: number;
    dasCut?: number;
    bindings: Record<string, Record<string, Array<string>>>;
  }
  interface LessonExercise {
    id: string;
    done: boolean;
    text: string;
  }
}

declare namespace FromPage {
  interface Key {
    type: "key";
    code: number;
    repeat?: boolean;
    seq?: number;
  }
  interface Ping {
    type: "ping";
    hidden?: boolean;
    seq?: number;
  }
  interface Name {
    type: "name";
    name: string;
    seq?: number;
  }
  interface Host {
    type: "host";
    [option: string]: unknown;
    mode?: string;
    balance?: boolean;
    seq?: number;
  }
  interface Join {
    type: "join";
    room: string;
    seq?: number;
  }
  interface Watch {
    type: "watch";
    room: string;
    seq?: number;
  }
  interface Leave {
    type: "leave";
    seq?: number;
  }
  interface Open {
    type: "open";
    mode?: string;
    size?: number;
    seq?: number;
  }
  interface New {
    type: "new";
    [option: string]: unknown;
    mode?: string;
    size?: number;
    keep_progress?: boolean;
    give_up?: string;
    start?: boolean;
    seq?: number;
  }
  interface Challenge {
    type: "challenge";
    replay: string;
    keep_progress?: boolean;
    give_up?: string;
    seq?: number;
  }
  interface Duel {
    type: "duel";
    player?: string;
    id?: string;
    seq?: number;
  }
  interface Fork {
    type: "fork";
    replay: string;
    inputs: number;
    ms: number;
    seat?: number;
    keep_progress?: boolean;
    give_up?: string;
    seq?: number;
  }
  interface Exercise {
    type: "exercise";
    id?: string;
    theme?: string;
    drill?: string;
    fumen?: string;
    page?: number;
    shown?: boolean;
    seq?: number;
  }
  interface Position {
    type: "position";
    [option: string]: unknown;
    seq?: number;
  }
  interface Hint {
    type: "hint";
    seat?: number;
    seq?: number;
  }
  interface Pause {
    type: "pause";
    seq?: number;
  }
  interface Ready {
    type: "ready";
    ready?: boolean;
    seq?: number;
  }
  interface SitOut {
    type: "sit_out";
    out?: boolean;
    seq?: number;
  }
  interface Team {
    type: "team";
    id: number;
    team: 0 | 1;
    seq?: number;
  }
  interface Handicap {
    type: "handicap";
    attack: number;
    id: number;
    seq?: number;
  }
  interface Bot {
    type: "bot";
    level?: number;
    rating?: number;
    follows_host?: boolean;
    seq?: number;
  }
  interface Remove {
    type: "remove";
    id: number;
    seq?: number;
  }
  interface Allow {
    type: "allow";
    id: number;
    seq?: number;
  }
  interface HandOver {
    type: "hand_over";
    id: number;
    seq?: number;
  }
  interface Settings {
    type: "settings";
    game?: string;
    mode?: string;
    rounds?: number;
    mix?: boolean;
    teams?: boolean;
    balance?: boolean;
    listed?: boolean;
    locked?: boolean;
    manual?: boolean;
    seq?: number;
  }
  interface Start {
    type: "start";
    seq?: number;
  }
  interface Seek {
    type: "seek";
    ms?: number;
    inputs?: number;
    seq?: number;
  }
  interface Step {
    type: "step";
    forward: boolean;
    seat?: number;
    seq?: number;
  }
}

type Outgoing =
  | FromPage.Key
  | FromPage.Ping
  | FromPage.Name
  | FromPage.Host
  | FromPage.Join
  | FromPage.Watch
  | FromPage.Leave
  | FromPage.Open
  | FromPage.New
  | FromPage.Challenge
  | FromPage.Duel
  | FromPage.Fork
  | FromPage.Exercise
  | FromPage.Position
  | FromPage.Hint
  | FromPage.Pause
  | FromPage.Ready
  | FromPage.SitOut
  | FromPage.Team
  | FromPage.Handicap
  | FromPage.Bot
  | FromPage.Remove
  | FromPage.Allow
  | FromPage.HandOver
  | FromPage.Settings
  | FromPage.Start
  | FromPage.Seek
  | FromPage.Step;
