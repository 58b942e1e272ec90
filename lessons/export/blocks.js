// Draws blocks, which are given by their places in the pool.

const PAPER_CHART_WIDTH = 660;

// Nodes are kept where they can be, so that a slider survives being dragged.
function draw(parent, places, state) {
  places.forEach((place, position) => {
    const block = pool[place];
    let node = parent.children[position];
    if (node?.className !== block.kind) {
      const fresh = make("div", { className: block.kind });
      node ? node.replaceWith(fresh) : parent.append(fresh);
      node = fresh;
    }
    const isNew = node.block !== block;
    node.block = block;
    BLOCKS[block.kind](node, block, state, isNew);
  });
  while (parent.children.length > places.length) parent.lastChild.remove();
}

const BLOCKS = {
  html(node, block, state, isNew) {
    if (isNew) node.innerHTML = block.html;
  },

  cards(node, block) {
    node.innerHTML = block.html;
    for (const card of node.querySelectorAll("a")) {
      const keys = card.dataset.tickedBy.split(" ").filter(Boolean);
      if (hasAll(keys)) card.querySelector("b").prepend("✓ ");
    }
  },

  exercise(node, block, state, isNew) {
    const { key, right, options } = block;
    if (isNew) {
      const choices = options.map(({ id, label }) => {
        const button = make("button", { name: key, value: id, innerHTML: label });
        button.onclick = () => {
          answer(key, id);
          redraw();
        };
        return make("div", {}, button, stack("preview"));
      });
      node.innerHTML = block.html;
      const kept = make("div", { className: "lab-note" }, make("p", {}, course.answers.words.kept));
      node.append(make("div", { className: block.isCode ? "lines" : "choices" }, ...choices));
      node.append(stack("reply"), kept, stack("then"));
    }
    const [, choices, reply, kept, then] = node.children;
    const first = state.withAnswers ? right[0] : answers.chosen[key];
    const chosen = options.find(({ id }) => id === ((!state.withAnswers && trying.get(key)) || first));
    const hasPreviews = options.some((option) => option.preview.length);
    options.forEach((option, position) => {
      const [button, preview] = choices.children[position].children;
      button.className = option !== chosen ? "" : right.includes(option.id) ? "right" : "wrong";
      draw(preview, [...option.preview, ...(hasPreviews && option === chosen ? option.reply : [])], state);
    });
    draw(reply, chosen && !hasPreviews ? chosen.reply : [], state);
    kept.hidden = !chosen || right.includes(first);
    draw(then, chosen ? block.then : [], state);
  },

  report(node, block, state) {
    const problemsOf = (topic) => topic.problems.flatMap(counted);
    const topics = block.topics.map((at) => ({ ...pool[at], problems: problemsOf(pool[at]) }));
    node.replaceChildren(...(state.withAnswers ? [] : reportOn(topics)));
  },

  columns(node, { weights, columns }, state) {
    node.style.setProperty("--shares", weights.map((each) => `minmax(0, ${each}fr)`).join(" "));
    if (node.children.length !== columns.length) {
      node.replaceChildren(...columns.map(() => make("div", { className: "stack" })));
    }
    columns.forEach((places, position) => draw(node.children[position], places, state));
  },

  folded(node, block, state) {
    if (state.onPaper) return draw(node, state.isUnfolded(block) ? block.blocks : [], state);
    if (!node.firstChild) node.append(make("details", {}, make("summary"), stack("")));
    const details = node.firstChild;
    details.firstChild.innerHTML = block.label;
    if (block.controls.some((id) => state.pointedAt.includes(id))) {
      [details.open, state.pointedAt] = [true, []];
      if (state.followsLink) requestAnimationFrame(() => scrollTo(0, details.offsetTop));
    }
    details.ontoggle = () => details.open && draw(details.lastChild, block.blocks, state);
    details.ontoggle();
  },

  controls(node, { shown, more, note }, state, isNew) {
    if (state.onPaper) {
      node.innerHTML = shown.map((place) => inWords(pool[place], state)).join("") + note;
      return;
    }
    if (isNew) {
      const focused = node.contains(document.activeElement) && document.activeElement;
      node.widgets = [...shown, ...more].map((place) => {
        const [element, refresh] = WIDGETS[pool[place].kind](pool[place], state);
        return { place, element, refresh };
      });
      node.replaceChildren(...node.widgets.map((each) => each.element));
      node.insertAdjacentHTML("beforeend", note);
      const twins = focused ? [...node.querySelectorAll(`[name="${focused.name}"]`)] : [];
      twins.find((each) => each.value === focused.value)?.focus({ preventScroll: true });
    }
    for (const { place, element, refresh } of node.widgets) {
      refresh();
      if (more.includes(place)) element.hidden = isSlide || !offersChoice(pool[place], state);
    }
  },

  auto(node, block, state) {
    node.hidden = true;
    if (state.onPaper) return;
    clearTimeout(node.timer);
    const step = () => node.isConnected && !main.hidden && state.set(block.changes);
    node.timer = setTimeout(step, 1000 * block.seconds);
  },

  question(node, { html, id, setting, options }, onward, key) {
    const choose = (value) => {
      if (key) answer(key, value);
      onward({ ...setting, [id]: value });
    };
    const buttons = options.map(([value, innerHTML]) =>
      make("button", { name: id, value, innerHTML, onclick: () => choose(value) }),
    );
    node.innerHTML = html;
    node.append(make("div", { className: "options" }, ...buttons));
  },

  async figure(node, block, state, isNew) {
    const width = state.onPaper ? PAPER_CHART_WIDTH : node.clientWidth;
    if (!isNew && width === node.drawnWidth) return;
    node.setAttribute("role", "figure");
    node.setAttribute("aria-label", block.alt);
    const look = JSON.stringify([width, block.spec, block.config, block.layers]);
    if (look === node.look) return replaceData(node, block.data);
    [node.drawnWidth, node.look] = [width, null];
    if (!state.onPaper) node.style.minHeight = `${pool[block.spec].height}px`;
    const canvas = (node.newest = make("div"));
    const chart = await vegaEmbed(canvas, specOf(block, width, state.onPaper), { actions: false });
    if (node.newest !== canvas) return chart.finalize();
    node.chart?.finalize();
    [node.chart, node.look, node.data] = [chart, look, block.data];
    node.replaceChildren(canvas);
    if (!block.picks) return;
    chart.view.addSignalListener(course.pick, (_, picked) => {
      if (picked[block.picks]) state.attempt({ [block.picks]: String(picked[block.picks][0]) });
    });
  },
};

const records = ({ columns, data, constants }) =>
  data.map((row) => ({
    ...constants,
    ...Object.fromEntries(columns.map((name, at) => [name, row[at]])),
  }));

// The chart is kept when only its data has changed, so that its marks can glide.
function replaceData(node, data) {
  const { view } = node.chart;
  for (const [name, place] of Object.entries(data)) {
    if (place !== node.data[name]) view.data(name, records(pool[place]));
  }
  node.data = data;
  return view.resize().runAsync();
}

function specOf({ spec, config, layers, data }, width, onPaper) {
  const datasets = Object.entries(data).map(([name, place]) => [name, records(pool[place])]);
  return structuredClone({
    ...pool[spec],
    ...(onPaper && { params: [{ name: "font", value: 15 }, ...pool[spec].params.slice(1)] }),
    width,
    config: pool[config],
    layer: layers.map((place) => pool[place]),
    datasets: Object.fromEntries(datasets),
  });
}
