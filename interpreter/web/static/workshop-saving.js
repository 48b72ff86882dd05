// Keeps a draft on the server. Until the server has it, the browser holds it too.
import { ask, sleep, stored } from "./common.js";

const UNSAVED = "unsaved draft ";
const RETRY = 1000;
const OWN_KEY = `${UNSAVED}${Math.random()}`;

function forget(key) {
  try {
    localStorage.removeItem(key);
  } catch {
    // A browser may refuse to store anything.
  }
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

export class Saver {
  // `onFork` is told when the draft had changed elsewhere, so that this has become another one.
  constructor({ onFork, onTrouble }) {
    Object.assign(this, { onFork, onTrouble, draft: null, isBehind: false, saving: null });
  }

  change(parts) {
    Object.assign(this.draft, parts);
    this.isBehind = true;
    stored(OWN_KEY, this.draft);
    this.saving ??= this.#save().finally(() => (this.saving = null));
  }

  async #save() {
    while (this.isBehind) {
      const { draft } = this;
      const sent = { ...draft };
      try {
        const { id, version } = await ask("draft/save", sent, 10);
        this.isBehind = sent.text !== draft.text || sent.house_rules !== draft.house_rules;
        Object.assign(draft, { id, version });
        this.onTrouble(null);
        if (id !== sent.id) this.onFork();
      } catch (error) {
        this.onTrouble(error);
        await sleep(RETRY);
      }
    }
    forget(OWN_KEY);
  }
}

export const inBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

// Saves what a page left behind when it was closed, and gives the last such draft's id.
export async function saveLeftovers() {
  let last = "";
  for (const key of storedKeys()) {
    if (key.startsWith(UNSAVED)) {
      last = (await ask("draft/save", stored(key))).id;
      forget(key);
    } else if (key.startsWith("draft of ")) {
      // The first release kept drafts only in the browser, and made one at every visit.
      const text = localStorage.getItem(key);
      const hasRules = text.split("\n").filter((line) => /^\s*[^\s#]/.test(line)).length > 3;
      if (hasRules) await ask("draft/new", { file: inBase64(new TextEncoder().encode(text)) });
      forget(key);
    }
  }
  return last;
}
