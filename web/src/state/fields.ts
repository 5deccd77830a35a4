/** Ties the fields marked `data-saved` to the state, so that links and reloads keep them. */

import type { Store } from "./store";

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const isCheckbox = (field: Field): field is HTMLInputElement => field.type === "checkbox";
const valueOf = (field: Field) => (isCheckbox(field) ? String(field.checked) : field.value);

export class SavedFields {
  readonly #store: Store;
  readonly #defaults = new Map<Field, string>();

  constructor(store: Store) {
    this.#store = store;
    for (const field of document.querySelectorAll<Field>("[data-saved]")) {
      this.#defaults.set(field, valueOf(field));
    }
    // On the document, so that it also sees what a field's own listener sets in other fields.
    document.addEventListener("input", ({ target }) => {
      if (this.#defaults.has(target as Field)) this.save();
    });
  }

  /** Puts the fields that differ from their defaults into the state. */
  save(): void {
    const changed = [...this.#defaults].filter(([field, initial]) => valueOf(field) !== initial);
    const fields = Object.fromEntries(changed.map(([field]) => [field.id, valueOf(field)]));
    this.#store.update({ fields });
  }

  restore(): void {
    for (const [field, initial] of this.#defaults) {
      const value = this.#store.state.fields[field.id] ?? initial;
      if (isCheckbox(field)) field.checked = value === "true";
      else field.value = value;
      if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.value = initial;
    }
  }
}
