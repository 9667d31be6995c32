// The two rules of a form that a browser does not know. Caught here, they cost nothing that was typed.

import { on } from "../common.js";

function check(form) {
  for (const group of form.querySelectorAll("[data-choose-some]")) {
    group.querySelector("input").setCustomValidity(group.querySelector(":checked") ? "" : "Choose at least one.");
  }
  for (const field of form.querySelectorAll("[type=text][required], textarea[required]")) {
    field.setCustomValidity(field.value.trim() ? "" : "Fill in this field.");
  }
}

on("input", "form.ui-form", check);
on("click", "form.ui-form button", (button) => check(button.form)); // Enter in a field clicks it too.
