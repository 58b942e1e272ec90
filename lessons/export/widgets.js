// The controls. Each gives its node, and a way to bring that node up to date with a state.
// A state has `values`, `allows(changes)`, `attempt(changes)` and `set(changes)`.

const { course, pool } = JSON.parse(document.getElementById("data").textContent);

function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const caption = (html) => make("span", { innerHTML: html });

// It can still be used, and then says why nothing changes.
const fade = (node, isHeld) => node.classList.toggle("faded", !isHeld);

const heldOptions = ({ id, options }, state) =>
  options.filter(([value]) => state.allows({ [id]: value }));

const WIDGETS = {
  action({ id, label, changes }, state) {
    const node = make("button", { name: id, innerHTML: label, onclick: () => state.set(changes) });
    return [node, () => (node.hidden = !state.allows(changes))];
  },

  toggle({ id, label }, state) {
    const flipped = () => ({ [id]: state.values[id] === "1" ? "0" : "1" });
    const input = make("input", { type: "checkbox", role: "switch", name: id });
    input.onchange = () => state.attempt(flipped());
    const refresh = () => {
      input.checked = state.values[id] === "1";
      fade(input.parentNode, state.allows(flipped()));
    };
    return [make("label", { className: "toggle" }, input, caption(label)), refresh];
  },

  buttons({ id, label, options }, state) {
    const buttons = options.map(([value, innerHTML]) =>
      make("button", { name: id, value, innerHTML, onclick: () => state.attempt({ [id]: value }) }),
    );
    const refresh = () => {
      for (const button of buttons) {
        button.setAttribute("aria-pressed", button.value === state.values[id]);
        fade(button, state.allows({ [id]: button.value }));
      }
    };
    return [make("fieldset", {}, make("legend", { innerHTML: label }), ...buttons), refresh];
  },

  menu({ id, label, options }, state) {
    const items = options.map(([value, innerHTML]) => make("option", { value, innerHTML }));
    const select = make("select", { name: id }, ...items);
    select.onchange = () => state.attempt({ [id]: select.value });
    const refresh = () => {
      for (const item of items) fade(item, state.allows({ [id]: item.value }));
      select.value = state.values[id];
    };
    return [make("label", {}, caption(label), select), refresh];
  },

  slider(widget, state) {
    const { id, label } = widget;
    const [input, output] = [make("input", { type: "range", name: id }), make("b")];
    const canMove = () => heldOptions(widget, state).length > 1;
    const stopsNow = () => (canMove() ? heldOptions(widget, state) : widget.options);
    input.oninput = () => state.attempt({ [id]: stopsNow()[input.value][0] });
    const refresh = () => {
      const stops = stopsNow();
      input.max = stops.length - 1;
      input.value = stops.findIndex(([value]) => value === state.values[id]);
      output.innerHTML = stops[input.value][1];
      input.setAttribute("aria-valuetext", output.textContent);
      fade(input, canMove());
    };
    const heading = make("span", {}, caption(label), " ", output);
    return [make("label", { className: "slider" }, heading, input), refresh];
  },

  number({ id, label }, state) {
    const input = make("input", { name: id, size: 6, className: "faded" });
    input.oninput = () => state.attempt({ [id]: input.value });
    return [make("label", {}, caption(label), input), () => (input.value = state.values[id])];
  },
};

function offersChoice(widget, state) {
  const options = widget.options ?? [["0"], ["1"]];
  return widget.kind !== "number" && heldOptions({ ...widget, options }, state).length > 1;
}

// On paper, a control says what it was set to.
function inWords({ kind, id, label, options }, { values }) {
  if (kind === "action") return "";
  if (kind === "toggle") return `<span>${values[id] === "1" ? "☑" : "☐"} ${label}</span>`;
  const shown = options?.find(([value]) => value === values[id])[1] ?? Number(values[id]);
  return `<span>${label} <b>${shown}</b></span>`;
}
