// Forms that keep their values, and show a field only when its data-when="name=a,b" holds.

import { all } from "./dom.js";
import { state, update, watch } from "./state.js";

const fieldsOf = (form) => all("[name]", form);
const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
const read = (fields) => Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));

/** The values of the fields that apply. */
export const values = (form) => read(fieldsOf(form).filter((field) => !field.closest("[data-when][hidden]")));

export const setValues = (form, given) => update({ forms: { ...state.forms, [form.id]: given } });

export function bindForm(form, submit = () => {}) {
  const initial = read(fieldsOf(form));
  const show = () => {
    for (const field of fieldsOf(form)) {
      const value = state.forms[form.id]?.[field.name] ?? initial[field.name];
      if (field.type === "checkbox") field.checked = value;
      else if (field.value !== String(value)) field.value = value;
      if (field.selectedIndex < 0) field.selectedIndex = 0;
    }
    for (const part of all("[data-when]", form)) {
      const [name, choices] = part.dataset.when.split("=");
      part.hidden = !choices.split(",").includes(form.querySelector(`[name=${name}]`).value);
    }
  };
  form.addEventListener("input", () => setValues(form, read(fieldsOf(form))));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  watch(["forms"], show);
  show();
}

/** Show the library's defaults in the blank fields. */
export function showDefaults(form, defaults) {
  for (const field of fieldsOf(form)) if (field.name in defaults) field.placeholder = defaults[field.name];
}
