// All that the page's logic needs of a page: the data that the server writes into it.
const mode = (name, traits) => ({ name, line: "Its rule.", keys: [], ranks: "score", ...traits });
const data = {
  ratingPerLevel: 500,
  modes: {
    classic: mode("Classic", { keys: [85] }),
    sprint: mode("Sprint", { ranks: "time" }),
    daily: mode("Daily", { daily: true }),
    versus: mode("Versus", { together: true }),
  },
  formats: {
    versus: { game: "Tetris", name: "Versus", attack: true },
    dash: { game: "Tetris", name: "Dash", attack: false },
  },
};

globalThis.document = {
  documentElement: { lang: "en" },
  getElementById: () => ({ textContent: JSON.stringify(data) }),
};
