// A room or a random match: the board, with the lobby before a game and its controls after.
import { emptyBoard, opening } from "../board/opening.js";
import { ruleSet } from "../board/rules.js";
import { gameAt, gameLayout } from "../game/layout.js";
import { t } from "../shell/i18n.js";
import { keepInAddress } from "../shell/router.js";
import { confirmed } from "../ui/dialog.js";
import { h, say } from "../ui/dom.js";
import { explainRules, meetRules } from "../ui/rules.js";
import { gameControls } from "./controls.js";
import { openRoomEarly } from "./head-start.js";
import { lobby } from "./lobby.js";
import { connectionStatus } from "./status.js";

/** @param {import("../views.js").OnlineTableView} table @param {import("../board/types.js").Side} side */
function seatName({ players, terms, invitation }, side) {
  if (invitation) return "…";
  const player = players[side];
  const name = player?.name ?? (side === terms.side ? t("game.you") : player && t("online.guest"));
  return name ?? "…";
}

/** @param {import("../views.js").OnlineTableView} table @param {import("../board/types.js").Side} side */
function seatRating({ players }, side) {
  const player = players[side];
  if (!player?.rating) return "";
  return t(player.change === null ? "game.rating" : "game.newRating", { ...player });
}

/** @param {import("./screen.js").Send} send */
export function createTable(send) {
  /** @type {import("../views.js").OnlineView | undefined} */
  let shown;
  /** The address, and the room opened for it ahead of Python. @type {{params: Record<string, string>, room: string | null}} */
  let early = { params: {}, room: null };
  const layout = gameLayout({
    onmove: (chosen) => send("move", chosen),
    onjump: (ply) => send("jump", { ply }),
    onlabel: showRules,
    isBrief: true,
  });
  const heading = h("p", { class: "banner" });
  const [status, before, controls] = [
    connectionStatus(send),
    lobby(send),
    gameControls(layout, send),
  ];
  layout.panel.append(heading, status.element, before.element, controls.element);
  layout.element.classList.add("online-lobby");
  controls.element.hidden = true;

  /** Offers the choice of rules while there is one. */
  function showRules() {
    if (before.offersTerms()) before.chooseRules();
    else explainRules(shown?.table?.board.rules ?? ruleSet(early.params));
  }

  /** @param {import("../views.js").OnlineView} view */
  function draw(view) {
    const { table } = view;
    const you = table?.terms.side;
    if (you && you !== shown?.table?.terms.side) layout.orient(you);
    const stateBefore = shown?.table?.state;
    shown = view;
    controls.draw(view);
    if (!table) return;
    const hasStarted = table.state === "playing" || table.state === "over";
    if (table.state === "playing" && stateBefore !== "playing") {
      layout.showBoard();
      meetRules(table.board.rules);
    }
    layout.element.classList.toggle("online-lobby", !hasStarted);
    before.element.hidden = hasStarted || table.status === "shut_out";
    controls.element.hidden = !hasStarted;
    status.draw(view);
    before.draw(table, view, early.room);
    const progress = t(`online.status.${table.status}`);
    heading.hidden = hasStarted;
    say(heading, progress);
    layout.draw({
      ...table,
      you: table.terms.side,
      names: { black: seatName(table, "black"), white: seatName(table, "white") },
      ratings: { black: seatRating(table, "black"), white: seatRating(table, "white") },
      status: hasStarted ? progress : "",
    });
  }

  /** Shows what it can until Python has loaded. */
  async function preview() {
    const { params } = early;
    const rules = ruleSet(params);
    const isUnknown = params.room || params.fen;
    const board = isUnknown ? emptyBoard(rules) : { ...(await opening(rules)), moves: [] };
    if (shown?.table) return;
    const names = { black: "…", white: "…" };
    say(heading, t(early.room ? "online.status.waiting" : "play.loading"));
    layout.orient(rules.first_mover);
    layout.draw({ ...gameAt(board), names, you: null, status: "" });
    before.showRoom(early.room, rules, "none");
  }

  /** @param {Record<string, string>} params */
  function open(params) {
    const visit = { params, room: /** @type {string | null} */ (null) };
    early = visit;
    const isWanted = () => early === visit && layout.element.isConnected;
    openRoomEarly(params, isWanted, (room) => {
      visit.room = room;
      keepInAddress({ ...params, room });
      send("open", { params: { ...params, room } });
      preview();
    });
    return preview();
  }

  /**
   * The other screens hold the engine, so the way to them is through the end of the game.
   * @returns {Promise<boolean>}
   */
  async function mayLeave() {
    if (shown?.table?.state !== "playing") return true;
    if (shown.connection !== "connected")
      return confirmed("online.leave.cutOff", "online.leave.go");
    const { counts } = shown.table;
    const agrees = counts
      ? await confirmed("online.leave.resign", "game.resign")
      : await confirmed("online.leave.callOff", "online.callOff");
    if (!agrees) return false;
    // The game went on behind the question.
    if (shown.table?.state !== "playing" || shown.table.counts !== counts) return mayLeave();
    send("act", { action: counts ? "resign" : "call_off" });
    return true;
  }

  return { element: layout.element, draw, open, preview, mayLeave };
}
