// The page. Its address holds all its state: the query, the filters and the open entry.

/**
 * @typedef {object} State
 * @property {string} query
 * @property {Filters} filters
 * @property {string} anchor  Of the open entry, or empty.
 */

/** Results are drawn so many at a time. */
const PAGE_LENGTH = 15;
/** Milliseconds without a key, after which the address changes and the chosen result is shown beside the list. */
const PAUSE = 200;

const search = new Search();
const siteTitle = document.title;
const isWide = matchMedia("(min-width: 56em)");

/** @param {string} id */
const byId = (id) => part(document, `#${id}`, HTMLElement);
const [list, scroller, reader, entryPlace] = ["results", "scroller", "reader", "entry"].map(byId);
const box = part(document, "#query", HTMLInputElement);
/** @param {Facet} facet */
const menuOf = (facet) => part(document, `select[name=${facet}]`, HTMLSelectElement);

const NO_FILTERS = filtersFrom(() => "");

let state = stateOf(new URL(location.href));
/** @type {Intrinsic[]} */
let results = [];
/** The place in `results` that Enter opens. */
let chosen = 0;
/** @type {Intrinsic | undefined} The one that the reader shows, or is loading. */
let shown;
/** The newest step of the history is a query that is being typed. */
let isTyping = false;
let previewTimer = 0;
let addressTimer = 0;

/**
 * @param {(facet: Facet) => string | null} value
 * @returns {Filters}
 */
function filtersFrom(value) {
  return /** @type {Filters} */ (Object.fromEntries(FACETS.map((it) => [it, value(it) ?? ""])));
}

/**
 * @param {URL} url
 * @returns {State}
 */
function stateOf(url) {
  const anchor = new URLSearchParams(`name=${url.hash.slice(1)}`).get("name") ?? "";
  return { query: url.searchParams.get("q") ?? "", filters: filtersFrom((it) => url.searchParams.get(it)), anchor };
}

/** @param {State} state */
function addressOf({ query, filters, anchor }) {
  const parameters = Object.entries({ q: query, ...filters }).filter(([, value]) => value !== "");
  const text = new URLSearchParams(parameters).toString().replaceAll("%3A", ":");
  return Object.assign(new URL(location.href), { search: text, hash: anchor }).href;
}

const hasFilters = () => FACETS.some((it) => state.filters[it] !== "");

/**
 * Changes the state, as a step of the history. The keys of one query make one step.
 * @param {Partial<State>} change
 * @param {boolean} isKey
 */
function go(change, isKey = false) {
  const next = { ...state, ...change };
  clearTimeout(addressTimer);
  if (isTyping && isKey) {
    // A new address costs as much as a search, and Safari allows only so many.
    addressTimer = setTimeout(record, PAUSE, next, false);
  } else {
    if (isTyping) record(state, false);
    record(next, addressOf(next) !== location.href);
  }
  isTyping = isKey;
  return render(next);
}

/**
 * @param {State} step
 * @param {boolean} isNew  Otherwise it takes the place of the newest step.
 */
function record(step, isNew) {
  history[isNew ? "pushState" : "replaceState"](null, "", addressOf(step));
  entitle(step);
}

/** @param {State} step */
function entitle({ anchor, query }) {
  document.title = [anchor || query.trim(), siteTitle].filter(Boolean).join(" · ");
}

/**
 * @param {State} next
 * @param {boolean} isFirst
 */
function render(next, isFirst = false) {
  const hasNewFilters = isFirst || FACETS.some((it) => next.filters[it] !== state.filters[it]);
  const hasNewResults = hasNewFilters || next.query !== state.query;
  state = next;
  if (hasNewResults) renderResults();
  if (hasNewFilters) renderMenus();
  if (box.value !== state.query) box.value = state.query;
  document.body.classList.toggle("reading", state.anchor !== "");
  part(document, "#back", HTMLAnchorElement).href = addressOf({ ...state, anchor: "" });
  clearTimeout(previewTimer);
  if (state.anchor === "") {
    // On a phone, the list may have lost its place while it was hidden.
    if (!hasNewResults) revealChosen();
    return preview(hasNewResults && !isFirst ? PAUSE : 0);
  }
  const opened = search.open(state.anchor);
  const place = results.findIndex((it) => it.identity === opened?.identity);
  // A far one is not worth drawing all before it.
  choose(place < list.children.length + 2 * PAGE_LENGTH ? place : -1);
  revealChosen();
  return opened ? read(opened) : complain(`There is no intrinsic named ${state.anchor}`, "", state.anchor);
}

/** Offers the values that would leave something, given the other filters. */
function renderMenus() {
  for (const facet of FACETS) {
    const [menu, current] = [menuOf(facet), state.filters[facet]];
    const passing = search.intrinsics.filter((it) => facet === "set" || it.passes(state.filters, facet));
    const values = new Set(passing.flatMap((it) => it.facets[facet])).add(current);
    values.delete("");
    const { compare } = new Intl.Collator("en", { numeric: true });
    const sorted = [...values].sort(
      (a, b) => Number(b === NEEDS_NOTHING) - Number(a === NEEDS_NOTHING) || compare(a, b),
    );
    menu.length = 1;
    menu.append(...sorted.map((value) => new Option(labelOf(facet, value), value)));
    menu.value = current;
    menu.classList.toggle("active", current !== "");
  }
  byId("clear").hidden = !hasFilters();
}

/**
 * @param {Facet} facet
 * @param {string} value
 */
function labelOf(facet, value) {
  if (facet === "needs" && value === NEEDS_NOTHING) return "No further feature";
  return facet === "topic" ? value.replaceAll("_", " ") : value.replaceAll("`", "");
}

/** @param {number} count */
const counted = (count) => `${count.toLocaleString("en")} ${count === 1 ? "intrinsic" : "intrinsics"}`;

function renderResults() {
  results = search.find(state.query, state.filters);
  // Before anything changes, this needs no new layout.
  scroller.scrollTop = 0;
  list.replaceChildren();
  drawUpTo(PAGE_LENGTH);
  watchEnd();
  choose(state.query.trim() === "" ? -1 : 0);
  byId("count").textContent = results.length > 0 ? counted(results.length) : "No results";
  byId("empty").hidden = results.length > 0;
  if (results.length > 0) return;
  const without = hasFilters() ? search.find(state.query, NO_FILTERS).length : 0;
  const subject = state.query.trim() === "" ? "these filters" : `“${state.query.trim()}”`;
  const advice =
    without > 0 ? `Without the filters, you get ${counted(without)}.` : "Try fewer words, or part of a name.";
  byId("empty-reason").textContent = `Nothing matches ${subject}. ${advice}`;
  byId("drop").hidden = !hasFilters();
}

/** @param {number} count */
function drawUpTo(count) {
  const words = split(state.query).filter((it) => it.length > 1 && !FILLERS.has(it));
  const typed = words.length > 0 ? new RegExp(`((?:${words.join("|")})(?:_(?:${words.join("|")}))*)`, "i") : /(?!)/;
  const address = addressOf({ ...state, anchor: "" });
  for (const it of results.slice(list.children.length, count)) {
    const row = fromTemplate("result");
    Object.assign(row, { id: `result-${list.children.length}`, href: `${address}#${it.anchor}` });
    part(row, ".name", HTMLElement).append(...alternate(it.name.split(typed), "mark"));
    part(row, ".home", HTMLElement).textContent = it.home;
    part(row, ".summary", HTMLElement).append(...alternate(it.summary.split(/`([^`]+)`/), "code"));
    list.append(row);
  }
}

/**
 * The texts, with every second one in an element.
 * @param {string[]} texts
 * @param {string} tag
 */
function alternate(texts, tag) {
  return texts.map((text, at) => (at % 2 ? Object.assign(document.createElement(tag), { textContent: text }) : text));
}

/** @param {number} place  In `results`, or -1 for none. */
function choose(place) {
  list.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  chosen = place;
  drawUpTo(place + 1);
  const row = list.children[place];
  row?.setAttribute("aria-selected", "true");
  box.setAttribute("aria-activedescendant", row?.id ?? "");
}

const revealChosen = () => list.children[chosen]?.scrollIntoView({ block: "nearest" });

/**
 * Shows the chosen result beside the list, where there is room. That is no step of the history.
 * @param {number} delay
 */
function preview(delay) {
  clearTimeout(previewTimer);
  previewTimer = setTimeout(() => read(isWide.matches ? results[chosen] : undefined), delay);
}

/** @param {Intrinsic | undefined} intrinsic  Nothing brings back the welcome. */
async function read(intrinsic) {
  if (intrinsic && entryPlace.querySelector("article")?.dataset.path === intrinsic.path) {
    shown = intrinsic;
    return;
  }
  shown = intrinsic;
  byId("welcome").hidden = intrinsic !== undefined;
  if (!intrinsic) return entryPlace.replaceChildren();
  const html = await loadEntry(intrinsic);
  if (shown !== intrinsic) return;
  if (html === undefined) {
    return complain(`${intrinsic.name} could not be loaded`, "Check your connection, and reload the page.", "");
  }
  showEntry(entryPlace, html, intrinsic, search.intrinsics);
  reader.scrollTop = 0;
}

/**
 * @param {string} title
 * @param {string} advice
 * @param {string} query  What to offer to search for, if anything.
 */
function complain(title, advice, query) {
  const message = fromTemplate("problem");
  part(message, "h2", HTMLElement).textContent = title;
  part(message, "p", HTMLElement).textContent = advice;
  const href = addressOf({ query, filters: NO_FILTERS, anchor: "" });
  Object.assign(part(message, "a", HTMLElement), { href, textContent: "Search for it", hidden: query === "" });
  shown = undefined;
  byId("welcome").hidden = true;
  entryPlace.replaceChildren(message);
}

const focusEntry = () => entryPlace.querySelector("h2")?.focus();

/** @param {Partial<State>} change */
async function follow(change) {
  await go(change);
  if (state.anchor !== "") focusEntry();
  // On a phone, the box would bring up the keyboard over the results.
  else (isWide.matches ? box : scroller).focus();
}

/** @param {boolean} selectsAll */
function backToSearch(selectsAll) {
  if (!isWide.matches && state.anchor !== "") go({ anchor: "" });
  box.focus();
  if (selectsAll) box.select();
}

/** @param {KeyboardEvent} event */
function pressInBox(event) {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key];
  if (step && results.length > 0) {
    if (state.anchor !== "") go({ anchor: "" });
    choose(Math.min(Math.max(chosen + step, 0), results.length - 1));
    revealChosen();
    preview(0);
  } else if (event.key === "Enter" && results.length > 0) {
    follow({ anchor: results[Math.max(chosen, 0)].anchor });
  } else if (event.key === "Escape" && state.query !== "") {
    go({ query: "", anchor: "" });
  } else {
    return;
  }
  event.preventDefault();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target === box) return pressInBox(event);
  if (event.key !== "/" && event.key !== "Escape") return;
  backToSearch(event.key === "/");
  event.preventDefault();
});

document.addEventListener("click", (event) => {
  const target = event.target instanceof Element ? event.target.closest("a[href], button") : null;
  if (target instanceof HTMLButtonElement && entryPlace.contains(target) && shown) {
    pressInEntry(target, entryPlace, shown);
  }
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (target instanceof HTMLAnchorElement && !opensElsewhere) {
    event.preventDefault();
    follow(stateOf(new URL(target.href)));
  }
});

box.addEventListener("input", () => go({ query: box.value, anchor: "" }, true));
byId("search").addEventListener("submit", (event) => event.preventDefault());
for (const facet of FACETS) {
  const menu = menuOf(facet);
  menu.addEventListener("change", () => go({ filters: { ...state.filters, [facet]: menu.value }, anchor: "" }));
}
for (const button of ["clear", "drop"].map(byId)) {
  button.addEventListener("click", () => follow({ filters: NO_FILTERS, anchor: "" }));
}
addEventListener("popstate", () => {
  isTyping = false;
  clearTimeout(addressTimer);
  render(stateOf(new URL(location.href)));
  entitle(state);
});
isWide.addEventListener("change", () => render(state));

const drawMore = new IntersectionObserver(
  (sightings) => {
    if (!sightings.some((it) => it.isIntersecting) || list.children.length >= results.length) return;
    drawUpTo(list.children.length + PAGE_LENGTH);
    watchEnd();
  },
  { root: scroller, rootMargin: "100px" },
);

/** Asks afresh whether the end of the list is in sight. On a tall screen it may never have left. */
function watchEnd() {
  drawMore.disconnect();
  drawMore.observe(byId("more"));
}

// What was typed while the scripts loaded is kept.
const rendered = render({ ...state, query: box.value || state.query }, true);
entitle(state);
if (state.anchor === "") box.focus();
else Promise.resolve(rendered).then(focusEntry);

// The browser compiles the search now, and not at the first key.
setTimeout(() => search.find("s add", NO_FILTERS), 50);
