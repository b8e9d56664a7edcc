// Loads an entry, and works its buttons.

/** A longer topic is no help in place of a family. */
const MOST_IN_TOPIC = 60;

/** @type {Map<string, string>} The HTML of each entry that has arrived, by its path. */
const entryPages = new Map();

/** @type {Map<number, Promise<unknown>>} */
const batches = new Map();

let showsHexadecimal = false;

/**
 * Each file of `entries/` calls this.
 * @param {[path: string, html: string][]} entries
 */
function receiveEntries(entries) {
  for (const [path, html] of entries) entryPages.set(path, html);
}

/**
 * The element that `selector` finds, which the templates promise.
 * @template {HTMLElement} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function part(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page lacks ${selector}`);
}

/** @param {string} name */
function fromTemplate(name) {
  const { content } = part(document, `#${name}-template`, HTMLTemplateElement);
  return /** @type {HTMLElement} */ (part(content, "*", HTMLElement).cloneNode(true));
}

/**
 * Its HTML, or nothing if its file cannot be had.
 * @param {Intrinsic} intrinsic
 */
async function loadEntry(intrinsic) {
  const number = Math.floor(intrinsic.number / INDEX.batch);
  if (!batches.has(number)) {
    const script = document.createElement("script");
    script.src = `entries/${number}.js?${document.documentElement.dataset.version}`;
    const arrival = new Promise((resolve) => {
      script.onload = resolve;
      // The next attempt asks again.
      script.onerror = () => resolve(batches.delete(number));
    });
    batches.set(number, arrival);
    document.head.append(script);
  }
  await batches.get(number);
  return entryPages.get(intrinsic.path);
}

/**
 * @param {HTMLElement} place
 * @param {string} html
 * @param {Intrinsic} intrinsic
 * @param {Intrinsic[]} all
 */
function showEntry(place, html, intrinsic, all) {
  // The generator's templates have escaped every text in it.
  place.innerHTML = html;
  const neighbours = all.filter((it) => it.home === intrinsic.home);
  const family = neighbours.filter((it) => it.family === intrinsic.family);
  const topic = neighbours.filter((it) => it.topic === intrinsic.topic);
  const article = part(place, "article", HTMLElement);
  if (family.length > 1) {
    article.append(members(`The ${intrinsic.family} family`, family, intrinsic));
  } else if (topic.length > 1 && topic.length <= MOST_IN_TOPIC) {
    article.append(members(`More in ${intrinsic.topic.replaceAll("_", " ")}`, topic, intrinsic));
  }
  if (showsHexadecimal) printLanes(place);
}

/**
 * @param {string} title
 * @param {Intrinsic[]} intrinsics
 * @param {Intrinsic} current
 */
function members(title, intrinsics, current) {
  const section = fromTemplate("family");
  part(section, "h3", HTMLElement).textContent = title;
  const list = part(section, "ul", HTMLElement);
  for (const it of intrinsics) {
    const link = part(list.appendChild(fromTemplate("member")), "a", HTMLAnchorElement);
    Object.assign(link, { textContent: it.name, href: `#${it.anchor}`, title: it.summary.replaceAll("`", "") });
    if (it === current) link.setAttribute("aria-current", "true");
  }
  return section;
}

/**
 * Writes an example's numbers in the chosen base.
 * @param {HTMLElement} place
 */
function printLanes(place) {
  place.querySelector("[data-hexadecimal]")?.setAttribute("aria-pressed", String(showsHexadecimal));
  for (const row of place.querySelectorAll("tr")) {
    if (!row.classList.contains("numbers")) continue;
    const [bytes, cells] = [row.dataset.bytes?.match(/../g) ?? [], row.querySelectorAll("td")];
    const size = bytes.length / cells.length;
    cells.forEach((cell, lane) => {
      const digits = bytes.slice(lane * size, (lane + 1) * size).reverse();
      cell.dataset.decimal ??= cell.textContent ?? "";
      cell.textContent = showsHexadecimal ? `0x${digits.join("")}` : cell.dataset.decimal;
    });
  }
}

/** @param {string} text */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page that comes over plain HTTP has only the older way.
    /** @param {ClipboardEvent} event */
    const supply = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    return isCopied;
  }
}

/**
 * @param {HTMLButtonElement} button
 * @param {HTMLElement} place
 * @param {Intrinsic} intrinsic
 */
async function pressInEntry(button, place, intrinsic) {
  if (!button.dataset.copy) {
    showsHexadecimal = !showsHexadecimal;
    return printLanes(place);
  }
  const link = Object.assign(new URL(location.href), { search: "", hash: intrinsic.anchor });
  const code = button.parentElement?.querySelector("pre")?.textContent ?? "";
  const isCopied = await copyText(button.dataset.copy === "link" ? link.href : code);
  const announcer = part(document, "#announcer", HTMLElement);
  button.dataset.label ??= button.textContent ?? "";
  announcer.textContent = isCopied ? "Copied" : "Not allowed";
  button.textContent = announcer.textContent;
  setTimeout(() => {
    button.textContent = button.dataset.label ?? "";
    announcer.textContent = "";
  }, 1500);
}
