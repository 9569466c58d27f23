// A room or a random match, from asking the relay for it to its last move.
import { opening, sketch } from "../board/opening.js";
import { gameLayout } from "../game/layout.js";
import { errorText, t } from "../shell/i18n.js";
import { preference, setPreference } from "../shell/preferences.js";
import { go, keepInAddress } from "../shell/router.js";
import { confirmed } from "../ui/dialog.js";
import { notify } from "../ui/notices.js";
import { on, reconnect, session, tell } from "./connection.js";
import { gameControls } from "./controls.js";
import { clockOf, clockText, lobby } from "./lobby.js";
import { connectionStatus } from "./status.js";

/**
 * @typedef {import("./types.js").Room} Room
 * @typedef {import("./types.js").Side} Side
 * @typedef {import("./lobby.js").Terms} Terms
 */

const TICK_MS = 100;
const USUAL_CLOCK = { room: "none", random: "10+5" };

/** @param {Room | undefined} room */
const started = (room) => Boolean(room?.players.black && room.players.white);
/** @param {number} ply @param {Room} room */
const isNext = (ply, room) => ply === room.moves.length && !room.outcome;
/** Tells one game from every other. @param {Room} room */
const nameOf = ({ room, game, size, fen }) => `${room} ${game} ${size} ${fen}`;

/** @param {Room | undefined} room @param {Side} side @param {Side} you */
function seatName(room, side, you) {
  const player = room?.players[side];
  const name = player?.name ?? (side === you ? t("game.you") : player && t("online.guest"));
  if (!player?.rating) return name ?? "…";
  return t(player.change === null ? "online.rating" : "online.newRating", { ...player });
}

/**
 * @param {import("../shell/screens.js").Context["send"]} send
 */
export function createTable(send) {
  /** What the address asks for, while the table is shown. @type {Record<string, string> | undefined} */
  let params;
  /** @type {Terms} */
  let wanted = { size: 8, clock: null, side: "black" };
  /** @type {Room | undefined} */
  let room;
  /** Why there is no room. @type {import("./types.js").Refusal | undefined} */
  let refusal;
  /** A move that the relay has yet to acknowledge. @type {{game: number, ply: number, move: string} | undefined} */
  let pending;
  /** Python's latest view. @type {any} */
  let view;
  /** Until the relay confirms a leave, what it sends is about the room before. */
  let leaving = 0;
  let ticker = 0;

  const layout = gameLayout({ onmove, onjump: (ply) => send("jump", { ply }) });
  const before = lobby(choose);
  const controls = gameControls(layout, { study, again });
  layout.panel.append(connectionStatus(), before.element, controls.element);

  const mode = () => (params?.mode === "random" ? "random" : "room");
  const turnedAway = () => Boolean(refusal) || session.state === "refused";
  const seeking = () => mode() === "random" && !room && !turnedAway();

  /** Asks for what the address names. No clock may start before the board can take a move. */
  function enter() {
    if (!params || refusal) return;
    const id = room?.room ?? params.room;
    if (!id && mode() === "room") tell("create", wanted);
    else if (view || room) tell(id ? "join" : "seek", { ...wanted, room: id });
    if (pending) tell("move", pending);
  }

  /** @param {Partial<Terms>} choice */
  function choose(choice) {
    if ("clock" in choice) setPreference(`online.clock.${mode()}`, clockText(choice.clock ?? null));
    if (room) tell("change", { ...room, side: room.you, ...choice });
    else go("online", addressOf({ ...wanted, ...choice }));
  }

  /** @param {Pick<Terms, "size" | "clock">} terms */
  const addressOf = ({ size, clock }) => ({ mode: mode(), size, clock: clockText(clock) });

  function again() {
    if (room) go("online", addressOf(room));
  }

  /** @param {{move: string, fen: string}} chosen */
  async function onmove(chosen) {
    const table = room && nameOf(room);
    const played = await send("move", chosen);
    // While Python answered, the relay may have spoken, or the user gone to another room.
    if (!played || !room || nameOf(room) !== table) return;
    pending = { game: room.game, ...played };
    if (isNext(played.ply, room)) tell("move", pending);
    else pending = undefined;
    showPython();
  }

  /** @param {string} screen */
  async function study(screen) {
    if (!room?.outcome) return;
    const { size, fen, moves, players, outcome } = room;
    const names = { black: players.black?.name, white: players.white?.name };
    go(screen, await send("link", { size, fen, moves, names, winner: outcome.winner }));
  }

  function showPython() {
    if (!room) return;
    const { size, fen, you, outcome } = room;
    const moves = pending ? [...room.moves, pending.move] : room.moves;
    const side = started(room) && !outcome ? you : null;
    send("show", { table: nameOf(room), size, fen, moves, side });
  }

  /** @param {Room} next */
  function hear(next) {
    if (!params || leaving) return;
    if (next.game !== pending?.game || !isNext(pending.ply, next)) pending = undefined;
    if (!room || next.you !== room.you) layout.orient(next.you);
    if (!room) keepInAddress({ room: next.room });
    if (!room && params.invite) tell("invite", { name: params.invite });
    room = next;
    showPython();
    draw();
  }

  /** @param {import("./types.js").Refusal} error */
  function refuse(error) {
    if (!params || leaving) return;
    const entering = ["create", "join", "seek"].includes(error.request ?? "");
    // The seat is still the player's, and connecting anew asks for it again.
    if (entering && error.code === "storage_failed") return reconnect();
    if (entering) {
      [room, refusal] = [undefined, error];
    } else notify(errorText(error), { kind: "error" });
    pending = undefined;
    showPython();
    draw();
  }

  /** @param {any} position Python's view, or as much of one as the page can make alone */
  function drawBoard(position) {
    const you = room?.you ?? wanted.side;
    const doing = seeking() ? "seeking" : room ? "waiting" : turnedAway() ? "noGame" : "entering";
    const turn = position.turn === you ? t("game.yourMove") : t("online.theirMove");
    layout.draw({
      ...position,
      you,
      outcome: room?.outcome ?? null,
      names: { black: seatName(room, "black", you), white: seatName(room, "white", you) },
      status: started(room) ? turn : t(`online.${doing}`),
    });
  }

  async function draw() {
    layout.element.classList.toggle("online-lobby", !started(room));
    before.element.hidden = started(room);
    controls.element.hidden = !started(room);
    before.draw({ room, wanted, seeking: seeking(), refusal });
    controls.draw(room);
    const start = room ? sketch(room.fen, room.size) : await opening(wanted.size);
    // Once Python follows the game, only its views draw the board, or a move could flicker back.
    if (room && view?.table === nameOf(room)) return;
    const board = { ...start, moves: [] };
    drawBoard({ board, moves: [], ply: 0, turn: board.turn, quiet: null });
  }

  on("room", hear);
  on("refused", refuse);
  on(
    "expired",
    () => room?.outcome || refuse({ code: "no_such_room", values: {}, request: "join" }),
  );
  on("invited", ({ name }) => notify(t("online.invited", { name })));
  on("left", () => leaving--);
  on("welcome", () => {
    leaving = 0;
  });
  on("account", enter);
  on("state", () => params && draw());

  return {
    element: layout.element,
    /** @param {Record<string, string>} address */
    open(address) {
      params = address;
      const clock = address.clock ?? preference(`online.clock.${mode()}`, USUAL_CLOCK[mode()]);
      const side = address.side === "white" ? "white" : "black";
      wanted = {
        size: address.size === "10" ? 10 : 8,
        clock: clockOf(clock),
        side,
        fen: address.fen,
      };
      layout.orient(side);
      ticker = window.setInterval(controls.tick, TICK_MS);
      enter();
      draw();
    },
    close() {
      if (params && session.state === "connected") {
        leaving++;
        tell("leave");
      }
      params = room = refusal = pending = undefined;
      clearInterval(ticker);
    },
    /** @param {any} next */
    draw(next) {
      const first = !view;
      view = next;
      if (!params) return;
      if (first && !room && (params.room || mode() === "random")) enter();
      if (room && view.table === nameOf(room)) drawBoard(view);
      else showPython();
      draw();
    },
    /** The other screens hold the engine, so the way to them is through the end of the game. */
    async mayLeave() {
      if (!started(room) || room?.outcome || session.state !== "connected") return true;
      const game = room?.game;
      const resigns = await confirmed("online.leaveQuestion", "game.resign");
      if (resigns) tell("resign", { game });
      return resigns;
    },
  };
}
