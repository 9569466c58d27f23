// Acts at random on whatever the page shows, and checks that the page keeps up with Python.
window.clicker = async ({ seed, actions, stop, isStoreAwaited, links, files, texts }) => {
  const [PAUSE_MS, MOST_PAUSES] = [50, 2400];
  const random = () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / 2 ** 32;
  };
  const any = (items) => items[Math.floor(random() * items.length)];
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const dialog = () => all("dialog[open]").at(-1);
  const usable = (selector, root = dialog() ?? document.querySelector("main")) =>
    all(selector, root).filter((element) => !element.disabled && element.checkVisibility());
  const screen = () => document.querySelector("[data-screen]")?.dataset.screen;
  const isEmbed = location.search.includes("embed");
  const note = (text) => wire.trail.push(`${screen()}: ${text}`);

  /** What Python last said of the screen shown. An embed may do without Python. */
  function shownView() {
    const { views } = wire;
    if (screen() === "embed") return views.play ?? views.embed?.attempt;
    return views[screen()]?.table ?? views[screen()];
  }

  /** Whether each part of a screen is in use. */
  const PARTS = {
    "online game": () => screen() === "online" && shownView()?.state === "playing",
    study: () => screen() === "analyse" && shownView()?.study,
    "game list": () => screen() === "collection" && shownView()?.list,
    picture: () => usable(".picture-figure").length,
    settings: () => usable("[href='licences.txt']").length,
    embedding: () => usable(".embed-preview").length,
  };

  function whereabouts() {
    const { rules } = boardsOf(shownView() ?? {})[0] ?? {};
    return {
      screen: isEmbed ? "embed" : screen(),
      parts: Object.keys(PARTS).filter((name) => PARTS[name]()),
      rules: rules && `${rules.name} ${rules.size}`,
      threads: Number(document.documentElement.dataset.threads ?? 1),
    };
  }

  function transfer(name) {
    const bytes = Uint8Array.from(files[name], (character) => character.charCodeAt());
    const data = new DataTransfer();
    data.items.add(new File([bytes], name, { type: name.endsWith(".png") ? "image/png" : "" }));
    return data;
  }

  // What would open one of the browser's own windows is answered here.
  HTMLInputElement.prototype.click = function () {
    if (this.type !== "file") return HTMLElement.prototype.click.call(this);
    const name = any(Object.keys(files));
    this.files = transfer(name).files;
    this.dispatchEvent(new Event("change"));
    note(`pick ${name}`);
  };
  HTMLAnchorElement.prototype.click = function () {
    if (!this.download) HTMLElement.prototype.click.call(this);
  };
  window.print = () => ["beforeprint", "afterprint"].map((type) => dispatchEvent(new Event(type)));
  window.open = () => null;

  function click(element) {
    if (!element) return false;
    note(`click ${element.ariaLabel ?? element.textContent.slice(0, 30)}`);
    element.click();
    return true;
  }

  function point(type, square) {
    const { x, y, width } = square.getBoundingClientRect();
    const place = { clientX: x + width / 2, clientY: y + width / 2 };
    square.dispatchEvent(new PointerEvent(type, { ...place, isPrimary: true, bubbles: true }));
  }

  function follow(href) {
    for (const open of all("dialog")) open.close();
    const link = Object.assign(document.createElement("a"), { href });
    document.body.appendChild(link).click();
    link.remove();
    return note(`follow ${href}`);
  }

  function drop(name) {
    const event = new Event("drop", { bubbles: true, cancelable: true });
    document.body.dispatchEvent(Object.assign(event, { dataTransfer: transfer(name) }));
    return note(`drop ${name}`);
  }

  const MOVABLE = "[data-square]:is(.movable, .forced)";
  // The first leaves the page, and squares have actions of their own.
  const LEFT_ALONE = "[target], [data-square]";

  /** Each returns whether it could be done. */
  const ACTIONS = {
    move() {
      const from = any(usable(MOVABLE));
      if (!click(from)) return false;
      for (
        let hops = 0;
        hops < 12 && click(any(all(".target, .landing", from.parentNode)));
        hops++
      );
      return true;
    },
    // A group first, or the buttons of a long list would crowd out the rest.
    control() {
      const controls = usable(`:is(button, a, summary, [type=checkbox]):not(${LEFT_ALONE})`);
      const groups = Map.groupBy(
        controls,
        (each) => each.closest("ol, ul, [role=group], nav") ?? each,
      );
      return click(any(any([...groups.values()]) ?? []));
    },
    tap: () => click(any(usable("[data-square]"))),
    drag() {
      const from = any(usable("[data-piece]"));
      if (!from) return false;
      point("pointerdown", from);
      const to = any(all(".target", from.parentNode)) ?? any(all("button", from.parentNode));
      point("pointermove", to);
      point("pointerup", to);
      return note(`drag ${from.ariaLabel} to ${to.ariaLabel}`);
    },
    key() {
      const key = any(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", "Escape"]);
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      return note(`press ${key}`);
    },
    type() {
      const field = any(usable("input:not([type=checkbox]), textarea:not([readonly])"));
      if (!field) return false;
      field.value = any(texts);
      for (const type of ["input", "change"])
        field.dispatchEvent(new Event(type, { bubbles: true }));
      note(`type ${field.value} into ${field.ariaLabel}`);
      field.form?.requestSubmit();
      return true;
    },
    select() {
      const menu = any(usable("select:has(option)"));
      if (!menu) return false;
      menu.value = any([...menu.options]).value;
      menu.dispatchEvent(new Event("change", { bubbles: true }));
      return note(`select ${menu.value}`);
    },
    tab: () => !dialog() && click(any(all("header a, header button"))),
    link: () => follow(any(links)),
    history() {
      const way = any(["back", "forward"]);
      if (way === "back" && !wire.mayGoBack()) return false;
      history[way]();
      return note(way);
    },
    drop: () => drop(any(Object.keys(files))),
  };
  // Now and then the player sticks to the board, so that games get somewhere.
  const moves = any([64, 64, 600]);
  const ODDS = { move: moves, control: 90, tap: 10, drag: 6, key: 6, type: 8, select: 4 };
  const ODDS_OF_LEAVING = isEmbed ? {} : { tab: 4, link: 4, history: 2, drop: 1 };
  const lots = Object.entries({ ...ODDS, ...ODDS_OF_LEAVING }).flatMap(([name, odds]) =>
    Array(odds).fill(ACTIONS[name]),
  );

  /** By screen, whether a view promises something that the player need only wait for. */
  const PROMISES = {
    play: (view) => view.thinking || view.hint_wanted,
    analyse: (view) => view.searching && !view.analysis,
    review: (view) =>
      !view.stopped && (view.moves.length > 12 ? !view.progress : view.progress < 1),
    practice: (view) => view.state === "replying",
    lesson: (view) => ["waiting", "refuting"].includes(view.state),
    learn: ({ begun }) =>
      Object.values(begun).some(
        ({ played, solved, missed, board }) =>
          played.length === 1 && !(solved || missed || board.moves.length),
      ),
    collection: ({ list, problem }) =>
      problem ? problem.state === "replying" : list && list.indexed < list.games,
    puzzles: ({ lack, solving }) =>
      lack === "loading" ||
      ["replying", "checking"].includes(solving?.state) ||
      (solving?.state === "wrong" && !solving.reply),
    library: (view) => view.job !== null,
    online: ({ status, claim_at }) =>
      navigator.onLine &&
      (["entering", "unsent"].includes(status) || (status === "their_move" && claim_at === null)),
    embed: (view) => view.thinking || view.hint_wanted || view.state === "replying",
  };

  function boardsOf(view) {
    if (!view.begun)
      return [(view.problem ?? view.list ?? view.finder ?? view).board].filter(Boolean);
    return all(".learn-board").flatMap(({ dataset }) => view.begun[dataset.id]?.board ?? []);
  }

  /** No piece is marked as movable in the editor, or while one is part of the way through a jump. */
  const UNMARKED = ".editing, :has(.selected ~ .selected)";

  /** Says how the page differs from Python's last word, if it does. */
  function lag() {
    usable(".engine-failure button", document)[0]?.click(); // After four deaths in a minute.
    if (wire.unanswered.size)
      return `no answer to ${JSON.stringify([...wire.unanswered.values()])}`;
    const view = shownView();
    const isWithoutPython = isEmbed && !document.documentElement.dataset.engine;
    if (!view) return !isWithoutPython && "no view has come";
    // Python says nothing of a lesson that has not been begun.
    const boards = usable(".board", document).filter(
      (board) => !view.begun || board.closest(".learn-board").dataset.id in view.begun,
    );
    const shown = boards.map((board) => [
      all("[data-piece]", board)
        .map(({ dataset }) => dataset.square + dataset.piece)
        .sort(),
      all(MOVABLE, board)
        .map(({ dataset }) => dataset.square)
        .sort(),
      all("[data-move]").map(({ dataset }) => dataset.move),
    ]);
    const due = boardsOf(view).map(({ pieces, moves }, index) => [
      Object.entries(pieces)
        .map((pair) => pair.join(""))
        .sort(),
      boards[index]?.matches(UNMARKED)
        ? []
        : [...new Set(moves.map(({ path }) => `${path[0]}`))].sort(),
      view.analysis?.lines.map(({ move }) => move) ?? [],
    ]);
    const [actual, expected] = [shown, due].map((each) => JSON.stringify(each));
    return actual !== expected && `the page shows ${actual}, and not ${expected}`;
  }

  /** The same, once the computer has had its say and the pieces have come to rest. */
  function lagAtRest() {
    const blank = document.body.textContent.match(
      /.{0,30}(undefined|NaN|\{\{|\[object|error\.\w).{0,30}/,
    );
    return (
      lag() ||
      (shownView() && PROMISES[screen()](shownView()) && "the computer has not finished") ||
      (all("main .board .piece").length !== all("[data-piece]").length && "a piece is astray") ||
      (blank && `a text has a hole: ${blank[0]}`)
    );
  }

  const pause = () =>
    new Promise((resume) => {
      wire.onmessage = resume;
      setTimeout(resume, PAUSE_MS);
    });

  async function outwait(complaint) {
    // Counted in pauses, so that a machine that stalls is not taken for a page that is stuck.
    for (let pauses = 0; !wire.faults.length; pauses++) {
      const why = complaint();
      if (!why) return;
      if (pauses > MOST_PAUSES) wire.faults.push(`stuck on ${screen()}: ${why}`);
      await pause();
    }
  }

  /** An earlier action may still overtake a visit, so it is made again until it holds. */
  async function visit({ screen: name, href, part, press, drop: file }) {
    const PAUSES_A_TRY = 100;
    let [idlePauses, isBegun] = [PAUSES_A_TRY, false];
    await outwait(() => {
      if (click(usable("[value=yes]")[0])) return "a question keeps coming";
      if (lag()) return lag();
      if (idlePauses++ === PAUSES_A_TRY) {
        [idlePauses, isBegun] = [0, false];
        return follow(href) && `${href} is followed again`;
      }
      if (screen() !== name) return `${href} does not open`;
      if (!part || PARTS[part]()) return PARTS["online game"]() && lagAtRest();
      if (!isBegun) isBegun = press ? click(usable(press, document)[0]) : file && drop(file);
      return `${href} does not lead to its ${part}`;
    });
  }

  /** Many actions do not wait for the answer, and few for the computer. */
  function recover() {
    const haste = random();
    if (haste < 0.4) return new Promise((resume) => setTimeout(resume));
    return outwait(haste < 0.975 && !PARTS["online game"]() ? lag : lagAtRest);
  }

  await outwait(() => !screen() && "nothing is drawn");
  for (let count = 0; count < actions && !wire.faults.length; count++) {
    // Not at once, so that what an upset has interrupted goes on for a while.
    const isAtStop = stop && count === actions >> 2;
    if (isAtStop) await visit(stop);
    wire.done.push(whereabouts());
    // Most of an online game's few controls would end it.
    const wouldMove = isAtStop || (PARTS["online game"]() && random() < 0.6);
    if (!(wouldMove && ACTIONS.move())) while (!any(lots)());
    await recover();
  }
  const isStored = () => document.documentElement.dataset.offline === "ready";
  if (isStoreAwaited) await outwait(() => !isStored() && "the site is not stored");
  if (!actions) await outwait(lag);
};
